// The length of a longest increasing or decreasing subsequence, by patience sorting in O(n log n).
//
// Each key replaces the first top of a pile that is smaller than itself, so the tops decrease, and
// the zeros of a fresh workspace are empty piles. A search tree sits above the tops: an entry of a
// level is the last of a node on the level below.
#pragma once

#include "foata/models/permutations/count_tree.hpp"

namespace foata {

struct MonotoneSubsequence : ScratchSampler {
  static constexpr uint32_t kValues = 1;

  bool increasing = true;

  template <class L>
  struct State {
    uint32_t piles = 0;
  };

  uint64_t workspace_words() const { return tree_words(n); }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    constexpr uint32_t kChildren = Fan<L>::kChildren;
    constexpr int kBits = Fan<L>::kBits;
    const auto level_size = [&](int shift) { return (widen(n) >> shift | (kChildren - 1)) + 1; };

    // Only the levels that the piles so far reach are searched.
    int top_shift = 0;
    uint64_t top = 0;
    for (uint64_t i = begin; i < end; ++i) {
      while (widen(state.piles) >> (top_shift + kBits) != 0) {
        top += level_size(top_shift);
        top_shift += kBits;
      }
      const uint32_t key = increasing ? ~context.object[i] : context.object[i];
      uint32_t pile = 0;
      uint64_t level = top;
      for (int shift = top_shift; shift > 0; shift -= kBits) {
        pile = (pile + search<L, false>(context.workspace + (level + pile), key)) * kChildren;
        level -= level_size(shift - kBits);
      }
      pile += search<L, true>(context.workspace + pile, key);
      state.piles = max(state.piles, pile + 1);
      for (int shift = 0; pile % kChildren == kChildren - 1; shift += kBits) {
        level += level_size(shift);
        pile /= kChildren;
        context.workspace[level + pile] = key;
      }
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& /*context*/, const S& state) const {
    return {state.piles};
  }

 private:
  // How many of the node's entries exceed the key.
  template <class L, bool kReplaces>
  static FOATA_INLINE uint32_t search(typename L::Array node, uint32_t key) {
    uint32_t larger = 0;
    FOATA_UNROLL
    for (uint32_t first = 0; first < Fan<L>::kChildren; first += L::kWidth) {
      auto tops = L::load(node + first);
      larger += L::count(key < tops);
      // A whole vector, as the next load could not be served from a narrower store.
      if (kReplaces) L::store(node + first, select(L::lane() + first == larger, key, tops));
    }
    return larger;
  }
};

}  // namespace foata
