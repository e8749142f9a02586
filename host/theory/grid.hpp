// Grids of masses on the unit square, x being position / n and y value / n.
//
// A cell's mass is the alternating sum of the CDF F(x, y) = mu([0, x] x [0, y]) at its corners:
// never negative, and right to about 1e-15 in absolute terms.
#pragma once

#include <cstdint>
#include <functional>

#include "host/theory/law.hpp"

namespace foata {

// Larger grids are refused with BadInput, as is an empty one.
inline constexpr std::uint32_t kLargestGridSize = 4096;

// Probabilities below this share of the largest cannot move a cell's mass.
inline constexpr double kGridCutoff = 1e-18;

void require_grid_size_at_most(std::uint32_t size, std::uint32_t largest);

GridMass grid_from_cdf(std::uint32_t size, const std::function<double(double, double)>& cdf);

// Given i, a function of j: E #{k <= i : sigma(k) <= j}. Both run from 1 to n - 1. The two stages
// let a model do the work for one i once.
using CornerCounts = std::function<std::function<double(std::uint64_t)>(std::uint64_t)>;

// The expected grid of a random permutation, each entry being a 1/n x 1/n square of mass 1/n that
// is split by area between the cells it meets.
GridMass grid_from_corner_counts(std::uint64_t n, std::uint32_t size, const CornerCounts& counts);

}  // namespace foata
