#include "host/theory/permutations/record_biased_grid.hpp"

#include <algorithm>
#include <vector>

#include "host/theory/grid.hpp"
#include "host/theory/law_building.hpp"
#include "host/theory/size_limit.hpp"

namespace foata::record_biased {
namespace {

// E #{k <= i : sigma(k) <= j} for one i, in constant time for each j >= 1.
class PrefixCounts {
 public:
  PrefixCounts(std::uint64_t n, Wide theta, std::uint64_t i) : length_(static_cast<Wide>(i)) {
    const auto size = static_cast<Wide>(n);
    const auto ratio = [&](Wide m) {
      return m * (size - m) / ((m - length_ + 1) * (theta + (size - m - 1)));
    };
    const DiscreteLaw maximum = unimodal_law(i, n, ratio, kGridCutoff);
    least_maximum_ = maximum.first;
    tails_.resize(maximum.probabilities.size() + 1);
    Wide probability = 0;
    Wide density = 0;
    for (std::size_t k = maximum.probabilities.size(); k-- > 0;) {
      const auto smaller_values = static_cast<Wide>(least_maximum_ + k - 1);
      probability += maximum.probabilities[k];
      if (i > 1) density += maximum.probabilities[k] * (length_ - 1) / smaller_values;
      tails_[k] = {static_cast<double>(probability), static_cast<double>(density)};
    }
  }

  double operator()(std::uint64_t j) const {
    const std::uint64_t passed = j < least_maximum_ ? 0 : j + 1 - least_maximum_;
    const Tail& above = tails_[std::min<std::uint64_t>(passed, tails_.size() - 1)];
    return static_cast<double>(length_ * (1 - above.probability) +
                               static_cast<Wide>(j) * above.density);
  }

 private:
  // Sums from one value of m upwards: of a(m), and of a(m) (i - 1) / (m - 1).
  struct Tail {
    double probability = 0;
    double density = 0;
  };

  Wide length_;
  std::uint64_t least_maximum_;
  std::vector<Tail> tails_;
};

}  // namespace

GridMass expected_grid(std::uint64_t n, double theta, std::uint32_t size) {
  require_n_at_most(n, kLargestGridN, "grid", "the limit permuton");
  return grid_from_corner_counts(n, size,
                                 [=](std::uint64_t i) { return PrefixCounts(n, theta, i); });
}

}  // namespace foata::record_biased
