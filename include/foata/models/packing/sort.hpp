// Puts uniform weights into decreasing order, in O(n) expected time.
//
// The weights are dealt into at most n buckets of equal ranges, the heaviest first. A bucket holds
// fewer than two on average, so each weight then finds its rank by looking at its neighbours.
#pragma once

#include "foata/models/packing/items.hpp"

namespace foata::packing {

struct SortItems : ItemSampler {
  uint32_t heaviest;
  uint32_t shift = 0;  // a bucket spans 2^shift weights

  template <class L>
  struct State {
    uint32_t counted = 0;  // in the buckets that have their start
  };

  SortItems(uint32_t items, uint32_t greatest) : ItemSampler{{items}}, heaviest(greatest) {
    while (uint64_t{heaviest - 1} >> shift >= n) ++shift;
  }

  uint64_t steps() const { return 4 * uint64_t{length()}; }
  uint64_t workspace_words() const { return 2 * (uint64_t{length()} + kMaxWidth); }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    uint32_t* weights = context.object;
    // A bucket's mark is its size, then its start, then its end. Zeros lie before and after.
    uint32_t* marks = context.workspace + kMaxWidth;
    uint32_t* dealt = marks + length();
    const auto mark_of = [&](uint32_t weight) { return marks + ((heaviest - weight) >> shift); };
    const auto for_items = [&](uint32_t number, auto visit) {
      const Sweep sweep(number, length(), begin, end);
      L::for_each(sweep.first, min(sweep.last, n), visit);
      L::sync();
    };

    for_items(0, [&](uint32_t i) { L::take_ticket(*mark_of(weights[i])); });

    const Sweep buckets(1, length(), begin, end);
    for (uint32_t first = buckets.first; first < buckets.last; first += L::kWidth) {
      auto sizes = L::load(marks + first);
      L::store(marks + first, L::sum_before(sizes) + state.counted);
      state.counted += low(L::sum(widen(sizes)));
    }
    L::sync();

    for_items(2, [&](uint32_t i) { dealt[L::take_ticket(*mark_of(weights[i]))] = weights[i]; });

    for_items(3, [&](uint32_t i) {
      const uint32_t* mark = mark_of(dealt[i]);
      weights[shift == 0 ? i : rank_of(dealt, i, mark[-1], mark[0])] = dealt[i];
    });
  }

 private:
  constexpr uint32_t length() const { return round_up(n, kMaxWidth); }

  // Whatever follows the bucket is lighter, so looking past its end is harmless, and spares a
  // branch that cannot be predicted.
  static FOATA_INLINE uint32_t rank_of(const uint32_t* dealt, uint32_t own, uint32_t start,
                                       uint32_t end) {
    constexpr uint32_t kLook = 6;
    uint32_t rank = start;
    FOATA_NO_UNROLL
    for (uint32_t first = start; first < end; first += kLook) {
      FOATA_UNROLL
      for (uint32_t k = 0; k < kLook; ++k) {
        rank += dealt[first + k] > dealt[own] - (first + k < own);
      }
    }
    return rank;
  }
};

}  // namespace foata::packing
