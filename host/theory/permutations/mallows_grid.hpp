// Expected grids of Mallows permutations: at finite n, and in the limit.
//
// S = #{k <= i : sigma(k) <= j} is q-hypergeometric: in Gaussian binomial coefficients, P(S = s) is
// proportional to q^((i - s) (j - s)) [j, s] [n - j, i - s]. About sqrt(n) values of s matter, so a
// grid takes O(n + size^2 sqrt(n)) time.
//
// With q = exp(-beta / n) and e(z) = 1 - exp(-beta z), the permuton has the CDF
// -ln(1 - e(x) e(y) / e(1)) / beta (Starr, "Thermodynamic Limit for the Mallows Model on S_n").
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::mallows {

// Beyond either, expected_grid throws BadInput.
inline constexpr std::uint64_t kLargestGridN = 1'000'000;
inline constexpr std::uint32_t kLargestExpectedGridSize = 128;

// For any finite q > 0.
GridMass expected_grid(std::uint64_t n, double q, std::uint32_t size);

// For any finite beta; x and y lie in [0, 1].
double permuton_cdf(double x, double y, double beta);
GridMass permuton_grid(double beta, std::uint32_t size);

}  // namespace foata::mallows
