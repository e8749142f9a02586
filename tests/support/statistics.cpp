#include "tests/support/statistics.hpp"

#include <gtest/gtest.h>

#include <boost/math/special_functions/gamma.hpp>
#include <numeric>

namespace foata::test {

double goodness_of_fit(std::span<const std::uint64_t> counts,
                       std::span<const double> probabilities) {
  const double samples = std::accumulate(counts.begin(), counts.end(), 0.0);
  double chi_square = 0;
  double cells = 0;
  double seen = 0;
  double expected = 0;
  double expected_later = samples;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    if (probabilities[k] == 0 && counts[k] > 0) return 0;
    seen += static_cast<double>(counts[k]);
    expected += samples * probabilities[k];
    expected_later -= samples * probabilities[k];
    if (k + 1 < counts.size() && (expected < 10 || expected_later < 10)) continue;
    chi_square += (seen - expected) * (seen - expected) / expected;
    ++cells;
    seen = expected = 0;
  }
  return cells < 2 ? 1 : boost::math::gamma_q((cells - 1) / 2, chi_square / 2);
}

void expect_exact_moments(const Result& result) {
  int known = 0;
  for (const StatisticResult& statistic : result.statistics) {
    if (!statistic.exact) continue;
    SCOPED_TRACE(statistic.name);
    ++known;
    const Summary& sampled = statistic.sampled.value();
    const double variance = sampled.variance.value();
    EXPECT_NEAR(
        sampled.mean.value(), statistic.exact->mean,
        kMostDeviations * sampled.standard_error.value() + 1e-12 * std::abs(statistic.exact->mean));
    if (!statistic.exact->variance) continue;
    const auto count = static_cast<double>(sampled.count);
    const double relative_error =
        std::sqrt((sampled.excess_kurtosis.value_or(0) + 2) / count) + 1 / count;
    EXPECT_NEAR(variance, *statistic.exact->variance, kMostDeviations * variance * relative_error);
  }
  EXPECT_GT(known, 0);
}

}  // namespace foata::test
