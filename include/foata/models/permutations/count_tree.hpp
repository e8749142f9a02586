// A set of values from 0 to n - 1 that ranks and selects in O(log n), kept in a scratch workspace.
//
// The leaves mark the members, 32 to a word. Each node counts the members to the left of each of
// its children, and has as many children as there are lanes, so that a level takes one vector
// operation.
#pragma once

#include <bit>
#include <type_traits>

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
  // Between the top and the leaves.
  static constexpr uint32_t kMostInnerLevels = (31 - kLeafBits) / kFanBits;
  // A CPU overlaps the levels if each works so many entries behind the one above.
  static constexpr uint64_t kLag = std::is_pointer_v<Array> ? 8 : 1;

 public:
  FOATA_INLINE CountTree(Array workspace, uint32_t n) : workspace_(workspace), last_(n - 1) {
    while (widen(last_) >> (top_shift_ + kFanBits) != 0) top_shift_ += kFanBits;
  }

  // Inserts the value, and returns how many smaller members there are.
  FOATA_INLINE uint32_t insert(uint32_t value) const {
    uint32_t smaller = 0;
    Array level = workspace_;
    for (int shift = top_shift_; shift >= kLeafBits; shift -= kFanBits) {
      const uint32_t child = (value >> shift) % Fan<L>::kChildren;
      const Array node = level + ((value >> shift) - child);
      smaller += node[child];
      FOATA_UNROLL
      for (uint32_t first = 0; first < Fan<L>::kChildren; first += L::kWidth) {
        L::store(node + first, increment_if(child < L::lane() + first, L::load(node + first)));
      }
      level = level + size_of_level(shift);
    }
    const Array leaves = level;
    const uint32_t members = leaves[value >> kLeafBits];
    leaves[value >> kLeafBits] = members | (1U << value % 32);
    return smaller + count_bits(members & ((1U << value % 32) - 1));
  }

  // From the last entry to the first, replaces a rank among the values outside the set by 1 plus
  // the value of that rank, and inserts the value.
  //
  // On the way down, an entry holds its node's first value plus its rank within that node. Adding
  // the members to the left of the right child makes that true one level lower.
  FOATA_INLINE void insert_by_rank(Array entries, uint32_t count) const {
    const uint32_t inner_levels = static_cast<uint32_t>(top_shift_ - kLeafBits) / kFanBits;
    uint32_t leaves_start = Fan<L>::kChildren;
    for (uint32_t level = 0; level < inner_levels; ++level)
      leaves_start += size_of_level(shift_of(level));
    const Array leaves = workspace_ + leaves_start;
    Node top_offsets;
    // The values outside the set to the left of each child. Every entry changes the top, and would
    // wait for it to come back from memory.
    Node top;
    FOATA_UNROLL
    for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
      // A child that starts past n may start past 2^32 too.
      auto child = L::lane() + part * L::kWidth;
      top_offsets[part] = select((last_ >> top_shift_) < child, ~0U, child << top_shift_);
      top[part] = top_offsets[part] - L::load(workspace_ + part * L::kWidth);
    }

    const uint64_t lead = (inner_levels + 1) * kLag;
    // The leaves take entry k, and the levels above them earlier ones.
    const auto advance = [&](uint64_t k, auto exists) __attribute__((always_inline)) {
      if (exists(k - lead)) leave_top(top, top_offsets, entries[k - lead]);
      uint32_t start = leaves_start;
#ifdef __CUDA_ARCH__
      FOATA_NO_UNROLL  // each level would take registers for its addresses
#else
      FOATA_UNROLL
#endif
          for (uint32_t level = 0; level < kMostInnerLevels; ++level) {
        if (level == inner_levels) break;
        start -= size_of_level(shift_of(level));
        const uint64_t own = k - (level + 1) * kLag;
        if (exists(own)) descend(workspace_ + start, shift_of(level), entries[own]);
      }
      if (exists(k)) take_from_leaf(leaves, entries[k]);
    };
    for (uint64_t k = count + lead; k-- > 0;) {
      if (L::kWidth > 1 && k < count) {
        for (; k > lead; --k) advance(k, [](uint64_t /*entry*/) { return true; });
      }
      advance(k, [&](uint64_t entry) { return entry < count; });
    }
  }

 private:
  using Node = std::array<typename L::U32, Fan<L>::kParts>;

  // Each child at a level spans 2^shift values. The top comes first in the workspace.
  static constexpr int shift_of(uint32_t level) {
    return kLeafBits + static_cast<int>(level) * kFanBits;
  }
  FOATA_INLINE uint32_t size_of_level(int shift) const {
    return (last_ >> shift | (Fan<L>::kChildren - 1)) + 1;
  }

  FOATA_INLINE void leave_top(Node& outside, const Node& offsets, uint32_t& entry) const {
    uint64_t child = Fan<L>::kChildren - 1;
    Node members;
    FOATA_UNROLL
    for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
      auto is_later = entry < outside[part];
      outside[part] = decrement_if(is_later, outside[part]);
      members[part] = offsets[part] - outside[part];
      child -= L::count(is_later);
    }
    move_down(workspace_, members, child, entry);
  }

  // The next entry often waits for the same node, which a sign bit updates sooner than a mask.
  static FOATA_INLINE void descend(Array level, int shift, uint32_t& entry) {
    const uint32_t rank = entry & ((Fan<L>::kChildren << shift) - 1);
    const Array node = level + ((entry - rank) >> shift);
    uint64_t child = Fan<L>::kChildren - 1;
    Node members;
    FOATA_UNROLL
    for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
      auto before = L::load(node + part * L::kWidth);
      auto left_over = before - (((L::lane() + part * L::kWidth) << shift) - rank);
      members[part] = before + (left_over >> 31);
      child -= L::count(~0U / 2 < left_over);
    }
    move_down(node, members, child, entry);
  }

  // The child's own count stays as it is, and is read first so as not to wait for the store.
  static FOATA_INLINE void move_down(Array node, const Node& members, uint64_t child,
                                     uint32_t& entry) {
    entry += node[child];
    FOATA_UNROLL
    for (uint32_t part = 0; part < Fan<L>::kParts; ++part) {
      L::store(node + part * L::kWidth, members[part]);
    }
  }

  static FOATA_INLINE void take_from_leaf(Array leaves, uint32_t& entry) {
    const uint32_t leaf = entry >> kLeafBits;
    const uint32_t members = leaves[leaf];
    const uint32_t bit = L::find_set_bit(~members, entry % 32);
    entry = leaf * 32 + bit + 1;
    leaves[leaf] = members | (1U << bit);
  }

  Array workspace_;
  uint32_t last_;
  int top_shift_ = kLeafBits;
};

}  // namespace foata
