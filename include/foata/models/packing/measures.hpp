// What is measured on a packing, and the bounds on the optimum.
//
// The bounds from the algorithms' guarantees are Dosa and Sgall's (2013), FF <= floor(1.7 OPT), and
// Dosa's (2007), FFD <= 11/9 OPT + 6/9.
#pragma once

#include "foata/core/reals.hpp"
#include "foata/models/packing/items.hpp"

namespace foata::packing {

enum class Measure : uint32_t {
  bins,
  empty_space,
  weight_sum,
  large_items,
  efficiency,
  bins_over_sum,
  items_per_bin,
  lower_bound,
  upper_bound,
  bounds_meet,
  sum_bound,
  large_bound,
  first_fit_bound,
  decreasing_bound,
  last_opens,
  opening_chance,
  conditional_bins
};

inline constexpr uint32_t kFactWords = 8;

// What a packing leaves in the object.
template <class U32>
struct FactsOf {
  U32 bins = 0U;
  U32 large_items = 0U;  // over half a bin
  U32 half_items = 0U;
  U32 last_opens = 0U;  // 1 if the last item opened a bin
  U32 last_room = 0U;   // the largest gap that it found, if that was asked for
  // The weights add up to so many full bins, and the rest.
  U32 full_bins = 0U;
  U32 rest_low = 0U;
  U32 rest_high = 0U;

  template <class Array>
  static FOATA_INLINE FactsOf read(Array from) {
    return {from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]};
  }

  // Calls store(k, word k).
  template <class Store>
  FOATA_INLINE void write(Store store) const {
    std::array<U32, kFactWords> words{bins,      large_items, half_items, last_opens,
                                      last_room, full_bins,   rest_low,   rest_high};
    FOATA_UNROLL
    for (uint32_t k = 0; k < kFactWords; ++k) store(k, words[k]);
  }
};

using Facts = FactsOf<uint32_t>;

// Works out some measures from the facts. Those of a packing that was not made are never read.
struct Report {
  // A GPU tallies the samples of a warp's threads at once.
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = kMaxValues;

  uint32_t n;
  uint64_t capacity;
  uint32_t heaviest;  // of uniform weights
  // Where the object has the facts of the chosen algorithm, of First Fit and of Decreasing.
  uint32_t chosen;
  uint32_t first_fit;
  uint32_t decreasing;
  uint32_t count;
  std::array<Measure, kValues> measures;

  template <class L>
  struct State {};

  uint64_t steps() const { return 0; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& /*context*/, S& /*state*/, uint64_t /*begin*/,
                            uint64_t /*end*/) const {}

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& context, const S& /*state*/) const {
    const Facts facts = Facts::read(context.object + chosen);
    const uint64_t bins_in_order = Facts::read(context.object + first_fit).bins;
    const uint64_t bins_decreasing = Facts::read(context.object + decreasing).bins;
    Values<uint64_t, kValues> values{};
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k) {
      if (k < count) values[k] = value_of(measures[k], facts, bins_in_order, bins_decreasing);
    }
    return values;
  }

 private:
  FOATA_INLINE uint64_t value_of(Measure measure, const Facts& facts, uint64_t bins_in_order,
                                 uint64_t bins_decreasing) const {
    const uint64_t rest = facts.rest_low | widen(facts.rest_high) << 32;
    const uint64_t sum_bound = facts.full_bins + (rest > 0);
    const uint64_t large_bound = facts.large_items + divide_up(facts.half_items, 2U);
    const uint64_t first_fit_bound = divide_up<uint64_t>(10 * bins_in_order, 17);
    const uint64_t decreasing_bound = divide_up<uint64_t>(9 * bins_decreasing - 6, 11);
    const uint64_t lower = max(max(sum_bound, large_bound), max(first_fit_bound, decreasing_bound));
    const uint64_t upper = min(bins_in_order, bins_decreasing);

    // Whole bins are kept apart from the part of one, so that a small difference keeps its digits.
    const auto in_bins = [&](uint64_t whole, uint64_t units) {
      return static_cast<double>(whole) +
             static_cast<double>(units) / static_cast<double>(capacity);
    };
    const double weight_sum = in_bins(facts.full_bins, rest);
    const double bins = facts.bins;
    const double chance = static_cast<double>(heaviest - min(facts.last_room, heaviest)) / heaviest;
    switch (measure) {
      case Measure::bins: return facts.bins;
      case Measure::empty_space:
        return bits_of(in_bins(facts.bins - sum_bound, rest > 0 ? capacity - rest : 0));
      case Measure::weight_sum: return bits_of(weight_sum);
      case Measure::large_items: return facts.large_items;
      case Measure::efficiency: return bits_of(weight_sum / bins);
      case Measure::bins_over_sum: return bits_of(bins / weight_sum);
      case Measure::items_per_bin: return bits_of(n / bins);
      case Measure::lower_bound: return lower;
      case Measure::upper_bound: return upper;
      case Measure::bounds_meet: return lower == upper;
      case Measure::sum_bound: return sum_bound;
      case Measure::large_bound: return large_bound;
      case Measure::first_fit_bound: return first_fit_bound;
      case Measure::decreasing_bound: return decreasing_bound;
      case Measure::last_opens: return facts.last_opens;
      case Measure::opening_chance: return bits_of(chance);
      case Measure::conditional_bins: return bits_of(facts.bins - facts.last_opens + chance);
    }
    return 0;
  }
};

// Turns the items and their bins, which follow them, into as many doubles.
struct WritePacking : ItemSampler {
  bool is_wide;
  double units;  // in a weight of 1

  uint64_t steps() const { return 4 * uint64_t{n}; }
  uint64_t workspace_words() const { return 2 * uint64_t{n}; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    using L = typename C::Lanes;
    uint32_t* words = context.workspace;
    const Sweep saving(0, 2 * n, begin, end);
    L::for_each(saving.first, saving.last, [&](uint32_t i) { words[i] = context.object[i]; });
    L::sync();
    const Sweep writing(1, 2 * n, begin, end);
    L::for_each(writing.first, writing.last, [&](uint32_t i) {
      const uint64_t entry =
          i < n && is_wide ? weight_of<uint64_t>(context.tables, words[i]) : words[i];
      const uint64_t bits = bits_of(static_cast<double>(entry) / (i < n ? units : 1));
      context.object[2 * widen(i)] = low(bits);
      context.object[2 * widen(i) + 1] = high(bits);
    });
  }
};

}  // namespace foata::packing
