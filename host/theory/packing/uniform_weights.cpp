#include "host/theory/packing/uniform_weights.hpp"

#include <algorithm>
#include <cmath>

#include "foata/core/portable.hpp"
#include "host/theory/law_building.hpp"

namespace foata::packing {

uint64_t UniformTheory::small_weights() const { return std::min(heaviest_, capacity_ / 2); }

std::optional<Moments> UniformTheory::moments(std::string_view statistic) const {
  const double n = n_;
  const auto heaviest = static_cast<double>(heaviest_);
  const auto capacity = static_cast<double>(capacity_);
  if (statistic == "weight_sum") {
    const double spread = (heaviest - 1) * (heaviest + 1);
    Moments sum{n * (heaviest + 1) / (2 * capacity), n * spread / (12 * capacity * capacity)};
    if (spread > 0) sum.shape = LawShape{0, -1.2 * (spread + 2) / (spread * n)};
    return sum;
  }
  if (statistic != "large_items") return {};
  const double small = static_cast<double>(small_weights()) / heaviest;
  const double large = static_cast<double>(heaviest_ - small_weights()) / heaviest;
  const double variance = n * large * small;
  Moments count{n * large, variance};
  if (variance > 0) {
    count.shape =
        LawShape{(small - large) / std::sqrt(variance), (1 - 6 * large * small) / variance};
  }
  return count;
}

std::optional<DiscreteLaw> UniformTheory::law(std::string_view statistic) const {
  if (statistic != "large_items") return {};
  if (small_weights() == heaviest_) return DiscreteLaw{0, {1}};
  const Wide odds = Wide(heaviest_ - small_weights()) / small_weights();
  return unimodal_law(0, n_, [&](Wide k) { return odds * (n_ - k) / (k + 1); });
}

std::vector<double> UniformTheory::weight_histogram(uint32_t cells) const {
  const auto weights_before = [&](uint64_t cell) {
    return std::min(heaviest_, divide_up<uint64_t>(cell * capacity_, cells));
  };
  std::vector<double> means(cells);
  for (uint32_t cell = 0; cell < cells; ++cell) {
    means[cell] = n_ * static_cast<double>(weights_before(cell + 1) - weights_before(cell)) /
                  static_cast<double>(heaviest_);
  }
  return means;
}

}  // namespace foata::packing
