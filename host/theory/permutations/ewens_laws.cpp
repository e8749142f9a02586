#include "host/theory/permutations/ewens_laws.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "host/theory/law_building.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/theory/size_limit.hpp"

namespace foata::ewens {
namespace {

// By the number of moved points, against the identity; the weights themselves would overflow.
std::vector<Wide> log_weights_of_moved_points(std::uint64_t n, Wide theta) {
  const auto size = static_cast<Wide>(n);
  std::vector<Wide> log_weights = {0, -std::numeric_limits<Wide>::infinity(),
                                   std::log(size * (size - 1) / (2 * theta))};
  Wide growth = 2;  // D(m) / D(m - 1)
  for (std::uint64_t moved = 3; moved <= n; ++moved) {
    const auto m = static_cast<Wide>(moved);
    log_weights.push_back(log_weights.back() + std::log(growth * (size - m + 1) / (m * theta)));
    growth = m * (1 + theta / growth);
  }
  return log_weights;
}

}  // namespace

DiscreteLaw cycles_law(std::uint64_t n, double theta) {
  return record_biased::records_law(n, theta);
}

DiscreteLaw exceedances_law(std::uint64_t n, double theta) {
  return anti_exceedances_law(n, theta);
}

DiscreteLaw anti_exceedances_law(std::uint64_t n, double theta) {
  return record_biased::descents_law(n, theta);
}

DiscreteLaw smallest_cycle_maximum_law(std::uint64_t n, double theta) {
  return record_biased::first_law(n, theta);
}

DiscreteLaw fixed_points_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestFixedPointsLawN, "law of fixed points",
                    "the Poisson or Gaussian limit law");
  if (n == 1) return {1, {1}};
  if (theta == 0) return {0, {1}};
  const std::vector<Wide> log_weights = log_weights_of_moved_points(n, theta);
  const Wide largest = std::ranges::max(log_weights);
  DiscreteLaw moved;
  for (const Wide log_weight : log_weights) {
    moved.probabilities.push_back(std::exp(static_cast<double>(log_weight - largest)));
  }
  return reflected(normalised(std::move(moved)), n);
}

DiscreteLaw first_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestFirstLawN, "law of the first value",
                    "the limit law, an atom at 1 and a uniform part");
  DiscreteLaw weights{1, std::vector<double>(n, 1)};
  if (n > 1) weights.probabilities[0] = theta;
  return normalised(std::move(weights));
}

}  // namespace foata::ewens
