#include "host/theory/permutations/record_biased_positions.hpp"

namespace foata::record_biased {
namespace {

// P(c_j = k) for each k in 1..j-1.
Wide nonzero_entry_chance(Wide j, Wide theta) { return 1 / (theta + (j - 1)); }

Wide descent_chance(Wide j, Wide theta) {
  return record_trial(j, theta).failure * (1 + record_trial(j - 1, theta).success) / 2;
}

// A descent at j + 1, less descents at both j and j + 1.
Wide peak_chance(Wide j, Wide theta) {
  const Trial here = record_trial(j, theta);
  return record_trial(j + 1, theta).failure *
         (here.success + here.failure * record_trial(j - 1, theta).failure / 3);
}

}  // namespace

Trial record_trial(Wide position, Wide theta) {
  if (position == 1) return {1, 0};
  const Wide unit = nonzero_entry_chance(position, theta);
  return {theta * unit, (position - 1) * unit};
}

Cumulants code_entry_cumulants(Wide position, Wide theta) {
  const auto [zero, other] = record_trial(position, theta);
  const Wide centre = position / 2;
  const Wide uniform_second = position * (position - 2) / 12;
  const Wide uniform_fourth = uniform_second * (3 * square(position - 1) - 7) / 20;
  const Wide mean = other * centre;
  const Wide offset = zero * centre;
  const Wide variance = other * uniform_second + mean * offset;
  const Wide third = other * offset * (square(centre) * (zero - other) + 3 * uniform_second);
  const Wide fourth =
      zero * square(square(mean)) +
      other * (square(square(offset)) + 6 * square(offset) * uniform_second + uniform_fourth);
  return {mean, variance, third, fourth - 3 * square(variance)};
}

double record_probability(std::uint64_t position, double theta) {
  return static_cast<double>(record_trial(static_cast<Wide>(position), theta).success);
}

double descent_probability(std::uint64_t position, double theta) {
  if (position == 1) return 0;
  return static_cast<double>(descent_chance(static_cast<Wide>(position), theta));
}

InsertionCode insertion_code(double theta) {
  return {.mean_entry = [theta](Wide j) { return code_entry_cumulants(j, theta).mean; },
          .record = [theta](Wide j) { return record_trial(j, theta).success; },
          .new_minimum = [theta](Wide j) { return nonzero_entry_chance(j, theta); },
          .descent = [theta](Wide j) { return descent_chance(j, theta); },
          .peak = [theta](Wide j) { return peak_chance(j, theta); }};
}

}  // namespace foata::record_biased
