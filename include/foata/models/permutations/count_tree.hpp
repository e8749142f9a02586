// A set of values from 0 to n - 1 that ranks and selects in O(log n), kept in a scratch workspace.
//
// The leaves mark the members, 32 to a word. Each node counts the members to the left of each of
// its children, and has as many children as there are lanes, so that a level takes one vector
// operation.
#pragma once

#include <bit>

#include "foata/core/sampler.hpp"

namespace foata {

inline constexpr uint32_t kWidestFan = 16;

template <class L>
struct Fan {
  static constexpr uint32_t kChildren = L::kWidth < 4 ? 4 : L::kWidth;
  static constexpr int kBits = std::countr_zero(kChildren);
  static constexpr uint32_t kParts = kChildren / L::kWidth;  // loads to a node
  static_assert(kChildren <= kWidestFan);
};

// Room for `items` words and the levels above them, whatever the fan: the narrowest tree has the
// most nodes, and the widest the most padding.
constexpr uint64_t tree_words(uint64_t items) {
  return items + items / 3 + (static_cast<uint64_t>(std::bit_width(items)) / 4 + 2) * kWidestFan;
}

constexpr uint64_t count_tree_words(uint32_t n) {
  const uint64_t leaves = divide_up(n, 32U);
  return leaves + tree_words(leaves);
}

template <class L>
class CountTree {
  using Array = typename L::Array;
  static constexpr int kLeafBits = 5;
  static constexpr int kFanBits = Fan<L>::kBits;

 public:
  FOATA_INLINE CountTree(Array workspace, uint32_t n) : workspace_(workspace), last_(n - 1) {
    while (widen(last_) >> (top_shift_ + kFanBits) != 0) top_shift_ += kFanBits;
  }

  // Inserts the value, and returns how many smaller members there are.
  FOATA_INLINE uint32_t insert(uint32_t value) const {
    uint32_t smaller = 0;
    const Array leaves = for_each_level([&](Array level, int shift) {
      const uint32_t child = (value >> shift) % Fan<L>::kChildren;
      const Array node = level + ((value >> shift) - child);
      smaller += node[child];
      FOATA_UNROLL
      for (uint32_t first = 0; first < Fan<L>::kChildren; first += L::kWidth) {
        L::store(node + first, increment_if(child < L::lane() + first, L::load(node + first)));
      }
    });
    const uint32_t members = leaves[value >> kLeafBits];
    leaves[value >> kLeafBits] = members | (1U << value % 32);
    return smaller + count_bits(members & ((1U << value % 32) - 1));
  }

  // From the last entry to the first, replaces a rank among the values outside the set by 1 plus
  // the value of that rank, and inserts the value. The entries go through one level at a time, so
  // that the work on them overlaps.
  FOATA_INLINE void insert_by_rank(Array entries, uint32_t count) const {
    const Array leaves = for_each_level([&](Array level, int shift) {
      shift == top_shift_ ? descend<true>(level, shift, entries, count)
                          : descend<false>(level, shift, entries, count);
    });
    for (uint32_t k = count; k-- > 0;) {
      const uint32_t leaf = entries[k] >> kLeafBits;
      const uint32_t members = leaves[leaf];
      const uint32_t bit = L::find_set_bit(~members, entries[k] % 32);
      leaves[leaf] = members | (1U << bit);
      entries[k] = leaf * 32 + bit + 1;
    }
  }

 private:
  // From the top down; each child at a level spans 2^shift values. Returns the leaves.
  template <class Visit>
  FOATA_INLINE Array for_each_level(Visit visit) const {
    Array level = workspace_;
    for (int shift = top_shift_; shift >= kLeafBits; shift -= kFanBits) {
      visit(level, shift);
      level = level + ((last_ >> shift | (Fan<L>::kChildren - 1)) + 1);
    }
    return level;
  }

  // An entry holds its node's first value plus its rank within that node. Adding the members to the
  // left of the right child makes that true one level down.
  template <bool kIsTop>
  FOATA_INLINE void descend(Array level, int shift, Array entries, uint32_t count) const {
    std::array<typename L::U32, Fan<L>::kParts> offsets;
    FOATA_UNROLL
    for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
      // At the top, a child that starts past n may start past 2^32 too.
      auto child = L::lane() + part * L::kWidth;
      offsets[part] =
          kIsTop ? select((last_ >> shift) < child, ~0U, child << shift) : child << shift;
    }
    const uint32_t rank_bits = low((uint64_t{1} << (shift + kFanBits)) - 1);
    std::array<typename L::U32, Fan<L>::kParts> members{};
    for (uint32_t k = count; k-- > 0;) {
      const uint32_t entry = entries[k];
      const uint32_t rank = entry & rank_bits;
      const Array node = kIsTop ? level : level + ((entry - rank) >> shift);
      uint32_t child = Fan<L>::kChildren - 1;
      FOATA_UNROLL
      for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
        // Every entry changes the one node at the top, and would wait for it to come back from
        // memory.
        if (!kIsTop || k + 1 == count) members[part] = L::load(node + part * L::kWidth);
        auto is_later = members[part] < max(offsets[part], rank) - rank;
        members[part] = increment_if(is_later, members[part]);
        L::store(node + part * L::kWidth, members[part]);
        child -= L::count(is_later);
      }
      entries[k] = entry + node[child];
    }
  }

  Array workspace_;
  uint32_t last_;
  int top_shift_ = kLeafBits;
};

}  // namespace foata
