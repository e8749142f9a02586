#include "host/theory/permutations/mallows_grid.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "host/theory/discrete_law.hpp"
#include "host/theory/grid.hpp"
#include "host/theory/law_building.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/size_limit.hpp"
#include "host/theory/truncated_geometric.hpp"

namespace foata::mallows {
namespace {

// E #{k <= i : sigma(k) <= j} at q = exp(-rate) <= 1.
class CornerMeans {
 public:
  CornerMeans(std::uint64_t n, Wide rate) : n_(n), powers_(n + 1), series_(n + 1) {
    for (std::uint64_t k = 0; k <= n; ++k) {
      powers_[k] = static_cast<double>(std::exp(-rate * static_cast<Wide>(k)));
      series_[k] = static_cast<double>(geometric_series(rate, static_cast<Wide>(k)));
    }
  }

  double operator()(std::uint64_t i, std::uint64_t j) const {
    const auto ratio = [&](Wide count) {
      const auto s = static_cast<std::uint64_t>(static_cast<double>(count));
      return series_[i - s] * series_[j - s] /
             (powers_[i + j - 2 * s - 1] * series_[s + 1] * series_[n_ + s + 1 - i - j]);
    };
    const std::uint64_t least = i + j > n_ ? i + j - n_ : 0;
    return moments_of(unimodal_law(least, std::min(i, j), ratio, kGridCutoff)).mean;
  }

 private:
  std::uint64_t n_;
  std::vector<double> powers_;
  std::vector<double> series_;
};

}  // namespace

GridMass expected_grid(std::uint64_t n, double q, std::uint32_t size) {
  require_n_at_most(n, kLargestGridN, "grid", "the limit permuton");
  require_grid_size_at_most(size, kLargestExpectedGridSize);
  const CornerMeans means(n, std::abs(rate_of(q)));
  return grid_from_corner_counts(n, size, [&](std::uint64_t i) {
    // Turning the values upside down turns q into 1/q.
    return [&, i](std::uint64_t j) {
      return q > 1 ? static_cast<double>(i) - means(i, n - j) : means(i, j);
    };
  });
}

double permuton_cdf(double x, double y, double beta) {
  if (beta == 0) return x * y;
  const auto e = [beta](Wide z) { return -std::expm1(-beta * z); };
  if (std::abs(beta) < 1) return static_cast<double>(-std::log1p(-e(x) * e(y) / e(1)) / beta);
  if (beta < 0) return x - permuton_cdf(x, 1 - y, -beta);
  // The logarithm's argument would cancel to 0, so exp(-beta min(x, y)) is taken out of it.
  const Wide low = std::min(x, y);
  const Wide high = std::max(x, y);
  const Wide rest = (e(high) + std::exp(-beta * (high - low)) * e(1 - high)) / e(1);
  return static_cast<double>(low - std::log(rest) / beta);
}

GridMass permuton_grid(double beta, std::uint32_t size) {
  return grid_from_cdf(size, [beta](double x, double y) { return permuton_cdf(x, y, beta); });
}

}  // namespace foata::mallows
