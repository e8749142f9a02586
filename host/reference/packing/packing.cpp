#include "host/reference/packing/packing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>
#include <string>

#include "foata/core/draws.hpp"

namespace foata::reference {
namespace {

uint32_t draw_below(const Stream<Solo>& stream, uint64_t index, uint32_t count) {
  return draw_with_heavy_last(fractions(stream, index / 4)[index % 4], count, {});
}

Uint128 total(const std::vector<uint64_t>& values) {
  return std::accumulate(values.begin(), values.end(), Uint128{0});
}

double in_bins(Uint128 units, uint64_t capacity) {
  const auto whole = static_cast<uint64_t>(units / capacity);
  const auto rest = static_cast<uint64_t>(units % capacity);
  return static_cast<double>(whole) + static_cast<double>(rest) / static_cast<double>(capacity);
}

template <class Predicate>
uint64_t count_if(const std::vector<uint64_t>& values, Predicate predicate) {
  return static_cast<uint64_t>(std::ranges::count_if(values, predicate));
}

class Bounds {
 public:
  Bounds(const std::vector<uint64_t>& weights, uint64_t capacity)
      : weights_(weights), capacity_(capacity) {}

  uint64_t large_items() const {
    return count_if(weights_, [&](Uint128 weight) { return 2 * weight > capacity_; });
  }
  uint64_t by_sum() const {
    return static_cast<uint64_t>(divide_up(total(weights_), Uint128{capacity_}));
  }
  uint64_t by_large_items() const {
    const uint64_t halves = count_if(weights_, [&](Uint128 each) { return 2 * each == capacity_; });
    return large_items() + (halves + 1) / 2;
  }
  uint64_t by_first_fit() const { return (10 * bins_in_order() + 16) / 17; }
  uint64_t by_decreasing() const { return (9 * bins_decreasing() - 6 + 10) / 11; }
  uint64_t lower() const {
    return std::max({by_sum(), by_large_items(), by_first_fit(), by_decreasing()});
  }
  uint64_t upper() const { return std::min(bins_in_order(), bins_decreasing()); }

 private:
  uint64_t bins_in_order() const { return first_fit(weights_, capacity_).gaps.size(); }
  uint64_t bins_decreasing() const {
    return first_fit(decreasing(weights_), capacity_).gaps.size();
  }

  const std::vector<uint64_t>& weights_;
  uint64_t capacity_;
};

Packing all_but_last(const Packing& packing) {
  return first_fit({packing.weights.begin(), packing.weights.end() - 1}, packing.capacity);
}

// That a uniform weight fits in no bin.
double opening_chance(const Packing& packing, uint32_t heaviest) {
  const uint64_t room = packing.gaps.empty() ? 0 : std::ranges::max(packing.gaps);
  return room >= heaviest ? 0 : static_cast<double>(heaviest - room) / heaviest;
}

}  // namespace

std::vector<uint64_t> uniform_weights(const Stream<Solo>& stream, uint32_t n, uint32_t heaviest) {
  std::vector<uint64_t> weights(n);
  for (uint32_t i = 0; i < n; ++i) weights[i] = 1 + draw_below(stream, i, heaviest);
  return weights;
}

std::vector<uint64_t> shuffled(const Stream<Solo>& stream, std::span<const uint64_t> weights) {
  std::vector<uint64_t> order(weights.begin(), weights.end());
  for (uint32_t i = 0; i < order.size(); ++i) {
    std::swap(order[i], order[draw_below(stream, i, i + 1)]);
  }
  return order;
}

std::vector<uint64_t> decreasing(std::vector<uint64_t> weights) {
  std::ranges::sort(weights, std::greater());
  return weights;
}

Packing first_fit(std::vector<uint64_t> weights, uint64_t capacity) {
  Packing packing{capacity, std::move(weights)};
  for (const uint64_t weight : packing.weights) {
    std::size_t bin = 0;
    while (bin < packing.gaps.size() && packing.gaps[bin] < weight) ++bin;
    if (bin == packing.gaps.size()) packing.gaps.push_back(capacity);
    packing.gaps[bin] -= weight;
    packing.bin_of.push_back(bin + 1);
  }
  return packing;
}

uint64_t measure(std::string_view statistic, const Packing& packing,
                 const std::vector<uint64_t>& weights, uint32_t heaviest) {
  const auto real = [](double value) { return std::bit_cast<uint64_t>(value); };
  const auto bins = static_cast<double>(packing.gaps.size());
  const double weight_sum = in_bins(total(weights), packing.capacity);
  const Bounds bounds(weights, packing.capacity);
  if (statistic == "bins") return packing.gaps.size();
  if (statistic == "empty_space") return real(in_bins(total(packing.gaps), packing.capacity));
  if (statistic == "weight_sum") return real(weight_sum);
  if (statistic == "large_items") return bounds.large_items();
  if (statistic == "efficiency") return real(weight_sum / bins);
  if (statistic == "bins_over_sum") return real(bins / weight_sum);
  if (statistic == "items_per_bin") return real(static_cast<double>(weights.size()) / bins);
  if (statistic == "lower_bound") return bounds.lower();
  if (statistic == "upper_bound") return bounds.upper();
  if (statistic == "bounds_meet") return bounds.lower() == bounds.upper();
  if (statistic == "sum_bound") return bounds.by_sum();
  if (statistic == "large_bound") return bounds.by_large_items();
  if (statistic == "first_fit_bound") return bounds.by_first_fit();
  if (statistic == "decreasing_bound") return bounds.by_decreasing();

  const Packing before = all_but_last(packing);
  if (statistic == "last_opens") return packing.gaps.size() - before.gaps.size();
  if (statistic == "opening_chance") return real(opening_chance(before, heaviest));
  if (statistic == "conditional_bins") {
    return real(static_cast<double>(before.gaps.size()) + opening_chance(before, heaviest));
  }
  throw std::logic_error("no packing statistic " + std::string(statistic));
}

void add_histograms(const Packing& packing, uint32_t cells, uint64_t* counts) {
  std::vector<uint64_t> own(2 * cells);
  const auto cell_of = [&](Uint128 gap) {
    return static_cast<uint32_t>(gap * cells / packing.capacity);
  };
  for (const uint64_t gap : packing.gaps) ++own[cell_of(gap)];
  for (const uint64_t weight : packing.weights) ++own[cells + cell_of(weight - 1)];
  for (std::size_t k = 0; k < own.size(); ++k) {
    counts[k] += own[k];
    counts[own.size() + k] += own[k] * own[k];
  }
}

}  // namespace foata::reference
