// Statistical tests that decide for themselves. With a fixed seed they never flake; with another
// seed, each would raise a false alarm about once in a million runs.
#pragma once

#include <cstdint>
#include <span>

#include "host/models/result.hpp"

namespace foata::test {

inline constexpr double kFalseAlarm = 1e-6;
inline constexpr double kMostDeviations = 4.9;

// Pearson's p-value. Cells that expect fewer than 10 are pooled; a count in a cell of probability 0
// gives 0.
double goodness_of_fit(std::span<const std::uint64_t> counts,
                       std::span<const double> probabilities);

// Expects every exact mean and variance in the result to match the samples, and at least one to
// exist.
void expect_exact_moments(const Result& result);

}  // namespace foata::test
