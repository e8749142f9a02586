// The loads of n bins in a scratch workspace, which finds the first bin with room in O(log n).
//
// Each entry above the leaves is the least load below it, so zeros are a tree of empty bins. A node
// has a child for each lane, and a level then takes one comparison and one vote. A warp's thread
// reads only what it wrote itself, so the lanes never wait for each other's stores.
#pragma once

#include <bit>
#include <type_traits>

#include "foata/core/sampler.hpp"

namespace foata::packing {

// In loads, whatever the fan: the narrowest tree has the most nodes, and the widest the most
// padding. A multiple of the fan, so that each node of a warp is one cache line.
constexpr uint64_t load_tree_size(uint32_t n) {
  constexpr uint64_t kPadding = 6 * kMaxWidth;
  return round_up(uint64_t{n} + n / 3, uint64_t{kMaxWidth}) + kPadding;
}

// The two kinds of node. Each is known by the index of its first entry. `read` and `set` give its
// loads, which a GPU would be slow to fetch again just after a store.

template <class L>
struct VectorNodes {
  using Loads = typename L::U32;
  static constexpr uint32_t kFan = L::kWidth;
  uint32_t* words;

  FOATA_INLINE uint32_t at(uint32_t index) const { return words[index]; }
  FOATA_INLINE Loads read(uint32_t node) const { return L::load(words + node); }
  // A CPU looks ahead by itself, but a warp would wait for one leaf after another.
  FOATA_INLINE void prefetch([[maybe_unused]] uint32_t node) const {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.L1 [%0];" : : "l"(words + node + L::lane()));
#endif
  }
  FOATA_INLINE Loads set(uint32_t node, uint32_t child, const Loads& load) const {
    auto is_child = L::lane() == child;
    Loads loads = select(is_child, load, read(node));
    L::store_changed(words + node, loads, is_child);
    return loads;
  }
  FOATA_INLINE Loads add(uint32_t node, uint32_t child, uint32_t weight) const {
    return set(node, child, read(node) + weight);
  }

  // kFan or more if there is none.
  static FOATA_INLINE uint32_t first_below(const Loads& loads, uint32_t limit) {
    return L::first(loads < limit);
  }
  static FOATA_INLINE Loads least(const Loads& loads) { return L::least(loads); }
};

template <class Weight, class Array>
struct ScalarNodes {
  static constexpr uint32_t kFan = 4;
  static constexpr bool kIsWide = sizeof(Weight) > sizeof(uint32_t);
  using Loads = std::array<Weight, kFan>;
  Array words;

  FOATA_INLINE Weight at(uint32_t index) const {
    if constexpr (kIsWide) return words[2 * index] | widen(words[2 * index + 1]) << 32;
    return words[index];
  }
  FOATA_INLINE Loads read(uint32_t node) const {
    return {at(node), at(node + 1), at(node + 2), at(node + 3)};
  }
  FOATA_INLINE void prefetch(uint32_t /*node*/) const {}
  FOATA_INLINE Loads set(uint32_t node, uint32_t child, Weight load) const {
    words[(node + child) << kIsWide] = low(load);
    if constexpr (kIsWide) words[2 * (node + child) + 1] = high(load);
    return read(node);
  }
  FOATA_INLINE Loads add(uint32_t node, uint32_t child, Weight weight) const {
    return set(node, child, at(node + child) + weight);
  }

  static FOATA_INLINE uint32_t first_below(const Loads& loads, Weight limit) {
    uint32_t child = 0;
    uint32_t none_yet = 1;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kFan; ++k) child += none_yet &= loads[k] >= limit;
    return child;
  }
  static FOATA_INLINE Weight least(const Loads& loads) {
    return min(min(loads[0], loads[1]), min(loads[2], loads[3]));
  }
};

template <class Weight, class L>
class LoadTree {
  using Nodes = std::conditional_t<std::is_same_v<Weight, uint32_t> && (L::kWidth > 1),
                                   VectorNodes<L>, ScalarNodes<Weight, typename L::Array>>;
  static constexpr uint32_t kFan = Nodes::kFan;
  static constexpr uint32_t kFanBits = std::countr_zero(kFan);

 public:
  // The tree is only as tall as `reach` bins need: that of the last call of `extend`, or 1.
  FOATA_INLINE LoadTree(typename L::Array workspace, uint32_t n, uint32_t reach)
      : nodes_{workspace}, last_(n - 1) {
    while (!spans(reach)) add_level();
  }

  FOATA_INLINE void extend(uint32_t reach) {
    while (!spans(reach)) [[unlikely]] {
        add_level();
        pass_up(0, nodes_.read(0));
      }
  }

  FOATA_INLINE Weight load_of(uint32_t bin) const { return nodes_.at(bin); }

  // For each limit, the leaf that has the first bin with a load below it. The searches overlap.
  template <std::size_t N>
  FOATA_INLINE std::array<uint32_t, N> find(const std::array<Weight, N>& limits) const {
    std::array<uint32_t, N> nodes{};
    uint32_t level = top_;
    for (uint32_t shift = top_shift_; shift > 0; shift -= kFanBits, level -= size_at(shift)) {
      FOATA_UNROLL
      for (uint32_t k = 0; k < N; ++k) {
        nodes[k] = (nodes[k] + Nodes::first_below(nodes_.read(level + nodes[k]), limits[k])) * kFan;
      }
    }
    FOATA_UNROLL
    for (uint32_t k = 0; k < N; ++k) nodes_.prefetch(nodes[k]);
    return nodes;
  }

  // Adds the weight to the first bin with a load below the limit, and returns that bin. `leaf` is
  // what `find` gave at any earlier time: loads only grow, so no bin before it has gained room.
  FOATA_INLINE uint32_t add(uint32_t leaf, Weight limit, Weight weight) const {
    uint32_t child = Nodes::first_below(nodes_.read(leaf), limit);
    if (child >= kFan) [[unlikely]] {
      leaf = find<1>({limit})[0];
      child = Nodes::first_below(nodes_.read(leaf), limit);
    }
    pass_up(leaf, nodes_.add(leaf, child, weight));
    return leaf + child;
  }

 private:
  // Of the level whose entries each stand for 2^shift bins.
  FOATA_INLINE uint32_t size_at(uint32_t shift) const { return (last_ >> shift | (kFan - 1)) + 1; }
  FOATA_INLINE bool spans(uint32_t bins) const { return (bins - 1) >> top_shift_ < kFan; }

  FOATA_INLINE void add_level() {
    top_ += size_at(top_shift_);
    top_shift_ += kFanBits;
  }

  FOATA_INLINE void pass_up(uint32_t node, typename Nodes::Loads loads) const {
    uint32_t level = 0;
    FOATA_NO_UNROLL
    for (uint32_t shift = 0; shift < top_shift_; shift += kFanBits) {
      const uint32_t child = node / kFan % kFan;
      node = node / kFan - child;
      level += size_at(shift);
      loads = nodes_.set(level + node, child, Nodes::least(loads));
    }
  }

  Nodes nodes_;
  uint32_t last_;
  uint32_t top_ = 0;  // where the top level starts; the leaves come first
  uint32_t top_shift_ = 0;
};

}  // namespace foata::packing
