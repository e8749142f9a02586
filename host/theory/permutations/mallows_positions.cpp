#include "host/theory/permutations/mallows_positions.hpp"

#include <cmath>

#include "host/theory/truncated_geometric.hpp"

namespace foata::mallows {
namespace {

Wide record_chance(Wide j, Wide rate) { return truncated_geometric_mass(rate, j, 0, 1); }

Wide descent_chance(Wide q) { return q / (1 + q); }

}  // namespace

Wide rate_of(double q) { return -std::log(Wide{q}); }

Trial record_trial(Wide position, Wide rate) {
  return {record_chance(position, rate), truncated_geometric_mass(rate, position, 1, position - 1)};
}

double record_probability(std::uint64_t position, double q) {
  return static_cast<double>(record_chance(static_cast<Wide>(position), rate_of(q)));
}

double descent_probability(std::uint64_t position, double q) {
  return position == 1 ? 0 : static_cast<double>(descent_chance(q));
}

InsertionCode insertion_code(double q) {
  const Wide rate = rate_of(q);
  return {.mean_entry = [rate](Wide j) { return truncated_geometric_cumulants(rate, j).mean; },
          .record = [rate](Wide j) { return record_chance(j, rate); },
          .new_minimum = [rate](Wide j) { return record_chance(j, -rate); },
          .descent = [q](Wide) { return descent_chance(q); },
          .peak = [q](Wide) { return q / (1.0L + q + square(q)); }};
}

}  // namespace foata::mallows
