#include "host/theory/permutations/record_biased_laws.hpp"

#include <utility>
#include <vector>

#include "host/theory/law_building.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"
#include "host/theory/size_limit.hpp"

namespace foata::record_biased {

DiscreteLaw records_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestRecordsLawN, "law of records or cycles", "the Gaussian limit law");
  return successes_law(n, [theta](Wide j) { return record_trial(j, theta); });
}

DiscreteLaw descents_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestDescentsLawN, "law of descents or exceedances",
                    "the Gaussian limit law");
  DiscreteLaw law{0, {1}};
  std::vector<double>& probabilities = law.probabilities;
  for (std::uint64_t j = 2; j <= n; ++j) {
    const auto earlier = static_cast<double>(j - 1);
    const double unit = 1 / (theta + earlier);
    auto descents = static_cast<double>(law.first);
    double rising = 0;
    for (double& probability : probabilities) {
      const double staying = (theta + descents) * unit * probability;
      const double risen = std::exchange(rising, (earlier - descents) * unit * probability);
      probability = staying + risen;
      descents += 1;
    }
    probabilities.push_back(rising);
    drop_negligible_tails(law);
  }
  return normalised(std::move(law));
}

DiscreteLaw inversions_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestInversionsLawN, "law of inversions", "the Gaussian limit law");
  DiscreteLaw law{0, {1}};
  std::vector<double>& probabilities = law.probabilities;
  std::vector<double> windows;
  for (std::uint64_t j = 2; j <= n; ++j) {
    const double unit = 1 / (theta + static_cast<double>(j - 1));
    const double zero = record_probability(j, theta);
    window_sums(probabilities, j - 1, 1, windows);
    probabilities.resize(windows.size() + 1);
    probabilities[0] *= zero;
    for (std::size_t k = 1; k < probabilities.size(); ++k) {
      probabilities[k] = zero * probabilities[k] + unit * windows[k - 1];
    }
    drop_negligible_tails(law);
  }
  return normalised(std::move(law));
}

DiscreteLaw first_law(std::uint64_t n, double theta) {
  require_n_at_most(n, kLargestFirstLawN, "law of the first value or smallest cycle maximum",
                    "the Beta(1, theta) or geometric limit law");
  const auto size = static_cast<Wide>(n);
  return unimodal_law(1, n, [=](Wide k) { return (size - k) / (theta + (size - k - 1)); });
}

}  // namespace foata::record_biased
