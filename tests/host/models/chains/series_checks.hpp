// Sampled series against their exact curves.
#pragma once

#include <cmath>

#include "host/verify/estimate.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {

// The p-value of a result's law at the end, if the truth were `probabilities`.
inline double fit_of_law(const Result& result, const std::vector<double>& probabilities) {
  std::vector<uint64_t> counts;
  for (const double share : series_of(result, "law").mean) {
    counts.push_back(
        static_cast<uint64_t>(std::round(share * static_cast<double>(result.sampling->samples))));
  }
  return goodness_of_fit(counts, probabilities);
}

inline void expect_exact_series(const Result& result) {
  expect_exact_moments(result);
  ASSERT_FALSE(result.series.empty());
  for (const Series& series : result.series) {
    ASSERT_EQ(series.exact.size(), series.mean.size()) << series.name;
    for (std::size_t k = 0; k < series.mean.size(); ++k) {
      // The last term is for events too rare to have shown their spread.
      EXPECT_NEAR(series.mean[k], series.exact[k],
                  kMostDeviations * series.standard_error[k] +
                      20 / static_cast<double>(result.sampling->samples))
          << series.name << ", entry " << k;
    }
  }
}

}  // namespace foata::test
