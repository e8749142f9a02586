#include "host/theory/permutations/ewens_grid.hpp"

#include <algorithm>

#include "host/theory/grid.hpp"
#include "host/theory/numerics.hpp"

namespace foata::ewens {

GridMass expected_grid(std::uint64_t n, double theta, std::uint32_t size) {
  const Wide total_weight = theta + static_cast<Wide>(n - 1);
  return grid_from_corner_counts(n, size, [=](std::uint64_t i) {
    return [=](std::uint64_t j) {
      const auto diagonal = static_cast<Wide>(std::min(i, j));
      const auto others_in_line = static_cast<Wide>(std::max(i, j) - 1);
      return static_cast<double>(diagonal * (theta + others_in_line) / total_weight);
    };
  });
}

double permuton_cdf(double x, double y, double lambda) {
  return (lambda * std::min(x, y) + x * y) / (lambda + 1);
}

GridMass permuton_grid(double lambda, std::uint32_t size) {
  return grid_from_cdf(size, [lambda](double x, double y) { return permuton_cdf(x, y, lambda); });
}

}  // namespace foata::ewens
