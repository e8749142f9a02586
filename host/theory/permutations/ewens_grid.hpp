// Expected grids of Ewens permutations: at finite n, and in the limit.
//
// P(sigma(i) = j) is theta / (theta + n - 1) on the diagonal and 1 / (theta + n - 1) off it. With
// theta = lambda n, the permuton puts lambda / (lambda + 1) on the diagonal and spreads the rest
// uniformly. For every n >= 1, and any finite theta >= 0 and lambda >= 0.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::ewens {

GridMass expected_grid(std::uint64_t n, double theta, std::uint32_t size);

// x and y lie in [0, 1].
double permuton_cdf(double x, double y, double lambda);
GridMass permuton_grid(double lambda, std::uint32_t size);

}  // namespace foata::ewens
