#include "host/theory/partitions/uniform_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/theory/law_building.hpp"

namespace foata::uniform_tree {
namespace {

// Entry j counts the plane trees with j leaves, in units of 4^(j - 1), for j up to n. Their shapes
// have the same law as those of labelled trees.
std::vector<double> plane_trees(std::uint64_t n) {
  std::vector<double> counts{0, 1};
  Wide count = 1;
  for (std::uint64_t j = 2; j <= n; ++j) {
    count *= 1 - 1.5L / static_cast<Wide>(j);
    counts.push_back(static_cast<double>(count));
  }
  return counts;
}

}  // namespace

Moments cherries(std::uint64_t leaves) {
  const auto n = static_cast<Wide>(leaves);
  const Wide mean = n * (n - 1) / (2 * (2 * n - 3));
  return rounded_moments(mean, mean * (n - 2) * (n - 3) / ((2 * n - 3) * (2 * n - 5)));
}

DiscreteLaw cherries_law(std::uint64_t leaves) {
  const auto n = static_cast<Wide>(leaves);
  return unimodal_law(1, leaves / 2,
                      [n](Wide k) { return (n - 2 * k) * (n - 2 * k - 1) / (4 * k * (k + 1)); });
}

Moments sackin(std::uint64_t leaves) {
  if (leaves <= 3) return {leaves == 2 ? 2.0 : 5.0, 0};  // one shape
  const auto n = static_cast<Wide>(leaves);
  // (2n - 2)!! / (2n - 3)!!
  const Wide ratio =
      std::exp(smooth_sum(leaves - 1, [](Wide j) { return std::log1p(1 / (2 * j - 1)); }));
  return rounded_moments(n * (ratio - 1), n * (10 * n * n - 3 * n - 1) / 3 -
                                              n * (n + 1) / 2 * ratio - square(n * ratio));
}

// A tree of height h + 1 has one side of height h, and the other either as high or lower.
DiscreteLaw height_law(std::uint64_t n) {
  const double all = plane_trees(n).back();
  DiscreteLaw law{1, {}};
  std::vector<double> exactly(n + 1);  // by the number of leaves
  std::vector<double> partners(n + 1);
  std::vector<double> lower(n + 1);
  exactly[1] = 1;
  // Past the mode the terms fall faster than geometrically.
  for (double most = 0; exactly[n] >= 1e-20 * most; most = std::max(most, exactly[n])) {
    for (std::uint64_t j = 1; j <= n; ++j) {
      partners[j] = (exactly[j] + 2 * lower[j]) / 4;
      lower[j] += exactly[j];
    }
    for (auto j = static_cast<std::ptrdiff_t>(n); j > 0; --j) {
      const double count =
          std::transform_reduce(exactly.begin(), exactly.begin() + j, partners.rend() - j - 1, 0.0);
      exactly.begin()[j] = count < 1e-150 ? 0 : count;  // subnormal products are slow
    }
    law.probabilities.push_back(exactly[n] / all);
  }
  drop_negligible_tails(law);
  return law;
}

DiscreteLaw smaller_side_law(std::uint64_t n) {
  const std::vector<double> counts = plane_trees(n);
  DiscreteLaw law{1, {}};
  for (std::uint64_t j = 1; 2 * j <= n; ++j) {
    law.probabilities.push_back(counts[j] * counts[n - j] * (2 * j == n ? 1 : 2));
  }
  return normalised(std::move(law));
}

}  // namespace foata::uniform_tree
