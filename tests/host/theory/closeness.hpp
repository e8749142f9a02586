// Comparisons in relative terms, under which an expected 0 must be met exactly.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "host/theory/law.hpp"

namespace foata {

// 0 outside the stored range.
inline double probability_of(const DiscreteLaw& law, std::uint64_t value) {
  if (value < law.first || value - law.first >= law.probabilities.size()) return 0;
  return law.probabilities[value - law.first];
}

inline testing::AssertionResult is_close(double actual, double expected, double tolerance = 1e-13) {
  if (std::abs(actual - expected) <= tolerance * std::abs(expected)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << actual << " is not close to " << expected;
}

inline testing::AssertionResult is_close(const Moments& actual, const Moments& expected,
                                         double tolerance = 1e-13) {
  constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
  testing::AssertionResult mean = is_close(actual.mean, expected.mean, tolerance);
  if (!mean) return mean << " (mean)";
  return is_close(actual.variance.value_or(kMissing), expected.variance.value_or(kMissing),
                  tolerance)
         << " (variance)";
}

// Grids promise absolute accuracy only.
inline testing::AssertionResult has_masses(const GridMass& grid, const std::vector<double>& masses,
                                           double tolerance = 2e-15) {
  if (grid.mass.size() != masses.size()) return testing::AssertionFailure() << "wrong size";
  for (std::size_t cell = 0; cell < masses.size(); ++cell) {
    if (grid.mass[cell] >= 0 && std::abs(grid.mass[cell] - masses[cell]) <= tolerance) continue;
    return testing::AssertionFailure()
           << "cell " << cell << " holds " << grid.mass[cell] << ", not " << masses[cell];
  }
  return testing::AssertionSuccess();
}

}  // namespace foata
