// Blocks of points, each with the weight a that it has in an up-move or a birth beyond its size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace foata {

struct WeightedBlocks {
  std::vector<std::uint32_t> sizes;
  std::vector<double> weights;

  std::uint32_t count() const { return static_cast<std::uint32_t>(sizes.size()); }
  std::uint32_t points() const { return std::accumulate(sizes.begin(), sizes.end(), 0U); }
  double total_weight() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }
  std::vector<double> shares() const {
    std::vector<double> parts(sizes.begin(), sizes.end());
    const double all = points();
    for (double& part : parts) part /= all;
    return parts;
  }

  bool is_neutral() const { return std::ranges::count(weights, 0.0) == std::ssize(weights); }
  // Every block that empties stays empty.
  bool can_fix() const { return std::ranges::max(weights) <= 0; }
};

}  // namespace foata
