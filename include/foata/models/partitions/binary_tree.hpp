// A rooted binary tree in a workspace, with O(1) changes and O(n) measurement.
//
// With n leaves, both the nodes and the edges are numbered from 1 to 2n - 1. Odd nodes are leaves.
// An even node p is a branch point, and the edges p and p + 1 hang from it; edge 1 is above the
// root. The tree is the bijection between the edges and the nodes at their lower ends, so that a
// parent or a sibling is found with no comparison.
#pragma once

#include "foata/models/partitions/drawn_steps.hpp"

namespace foata {

struct TreeShape {
  // Bits for the statistics, in the order of the members.
  static constexpr uint32_t kCherries = 0b00001;
  static constexpr uint32_t kOfDepths = 0b00110;
  static constexpr uint32_t kOfSides = 0b11000;

  uint32_t cherries = 0;
  uint64_t sackin = 0;
  uint32_t height = 0;
  uint32_t smaller_side = 0;  // of the root
  Uint128 balanced_quartets = 0;

  // 0 with fewer than four leaves.
  FOATA_INLINE double quartet_share(double n) const {
    const double balanced =
        static_cast<double>(static_cast<uint64_t>(balanced_quartets >> 64)) * 0x1p64 +
        static_cast<double>(static_cast<uint64_t>(balanced_quartets));
    return min(balanced / max(n * (n - 1) * (n - 2) * (n - 3) / 24, 1.0), 1.0);
  }
};

// The edge on which leaf k + 1 of a uniform tree sprouts (Remy, 1985).
template <class U32, class F>
FOATA_INLINE auto draw_sprouting_edge(U32 k, F fraction) {
  return fraction.take_below(k + k - 1U) + 1U;
}

// For a tree of up to `capacity` leaves.
constexpr uint64_t tree_workspace_words(uint32_t capacity) { return 5 * uint64_t{capacity}; }
constexpr uint64_t tree_object_words(uint32_t capacity) { return 2 * uint64_t{capacity} - 1; }

template <class Array>
struct BinaryTree {
  Array words;
  uint32_t capacity;

  // In a comb each leaf joins above all the earlier ones.
  template <class L>
  FOATA_INLINE void grow(const Stream<L>& stream, uint32_t leaves, bool is_comb) const {
    hang(1, 1);
    for_each_drawn_step(stream, kSpareFractions + 1, leaves - 1,
                        WholeDraw{2 * leaves,
                                  [](auto k, auto fraction) {
                                    return std::array{draw_sprouting_edge(k, fraction)};
                                  }},
                        [&](uint32_t k, auto edge) { sprout(k, is_comb ? 1 : edge[0]); });
  }

  FOATA_INLINE void sprout(uint32_t leaves, uint32_t edge) const {
    hang(2 * leaves, below(edge));
    hang(2 * leaves + 1, 2 * leaves + 1);
    hang(edge, 2 * leaves);
  }

  // Takes a leaf away with its branch point, and puts both on an edge of what remains. `target`
  // counts those edges from 1.
  FOATA_INLINE void move(uint32_t leaf, uint32_t target) const {
    const uint32_t beside = above(leaf) ^ 1;
    const uint32_t branch = beside & ~1U;
    const uint32_t edge = target + 2 * (target >= branch);
    // All loads come first: in a small tree a processor makes them wait for any earlier store.
    const uint32_t old_edge = above(branch);
    const uint32_t old_sibling = below(beside);
    const uint32_t sibling = below(edge);
    if (edge == old_edge) [[unlikely]]
      return;
    hang(edge, branch);
    hang(beside, sibling);
    hang(old_edge, old_sibling);
  }

  // The last leaf and the last branch point take the numbers that come free.
  FOATA_INLINE void prune(uint32_t leaves, uint32_t leaf) const {
    if (leaves == 1) return;
    const uint32_t beside = above(leaf) ^ 1;
    const uint32_t branch = beside & ~1U;
    const uint32_t last = 2 * leaves - 2;
    hang(above(branch), below(beside));
    hang(above(last + 1), leaf);
    if (branch == last) return;
    hang(branch, below(last));
    hang(branch + 1, below(last + 1));
    hang(above(last), branch);
  }

  // `wanted` has a bit for each of TreeShape's statistics. The others may be left at 0.
  FOATA_INLINE TreeShape measure(uint32_t leaves, uint32_t wanted) const {
    TreeShape shape;
    if (leaves < 2) return shape;
    if ((wanted & TreeShape::kCherries) != 0) {
      for (uint32_t branch = 2; branch < 2 * leaves; branch += 2) {
        shape.cherries += below(branch) & below(branch + 1) & 1;
      }
    }
    if ((wanted & (TreeShape::kOfDepths | TreeShape::kOfSides)) != 0) list_levels(leaves, shape);
    if ((wanted & TreeShape::kOfSides) != 0) count_sides(leaves, shape);
    return shape;
  }

  // The parent of each node, with the leaves numbered first; the root is its own. Zeros follow.
  // Leaf k, counted from 0, has its parent at index label_of(k).
  template <class Label>
  FOATA_INLINE void write(uint32_t leaves, Array parents, Label label_of) const {
    const auto number = [=](uint32_t node) {
      return node % 2 == 1 ? label_of(node / 2) + 1 : node / 2 + leaves;
    };
    for (uint32_t node = 1; node < 2 * capacity; ++node) {
      if (node < 2 * leaves) {
        parents[number(node) - 1] = number(above(node) == 1 ? node : above(node) & ~1U);
      } else {
        parents[node - 1] = 0;
      }
    }
  }

 private:
  // Interleaved, so that a branch point's edge and its children share a cache line.
  FOATA_INLINE uint32_t& below(uint32_t edge) const { return words[2 * widen(edge)]; }
  FOATA_INLINE uint32_t& above(uint32_t node) const { return words[2 * widen(node) + 1]; }

  FOATA_INLINE void hang(uint32_t edge, uint32_t node) const {
    below(edge) = node;
    above(node) = edge;
  }

  FOATA_INLINE Array queue_for(uint32_t leaves) const { return words + 4 * widen(leaves); }

  // Queues the branch points level by level. Unlike a walk around the tree, this has no branch to
  // mispredict at each node.
  FOATA_INLINE void list_levels(uint32_t leaves, TreeShape& shape) const {
    const Array queue = queue_for(leaves);
    queue[0] = below(1);
    uint32_t end = 1;
    for (uint32_t at = 0, level_end = 0; at < leaves - 1; ++at) {
      shape.height += at == level_end;
      level_end = select(at == level_end, end, level_end);
      shape.sackin += shape.height + 1;
      const std::array children{below(queue[at]), below(queue[at] + 1)};
      FOATA_UNROLL
      for (const uint32_t child : children) {
        queue[end] = child;
        end += ~child & 1;
      }
    }
  }

  // Replaces each queued branch point, from the last, by its number of leaves.
  FOATA_INLINE void count_sides(uint32_t leaves, TreeShape& shape) const {
    const Array queue = queue_for(leaves);
    uint32_t end = leaves - 1;
    const auto leaves_under = [&](uint32_t edge) {
      const uint32_t is_branch = ~below(edge) & 1;
      end -= is_branch;
      return 1 + ((queue[end] - 1) & (0U - is_branch));
    };
    for (uint32_t at = leaves - 1; at-- > 0;) {
      const uint32_t right = leaves_under(queue[at] + 1);
      const uint32_t left = leaves_under(queue[at]);
      queue[at] = left + right;
      shape.smaller_side = min(left, right);
      shape.balanced_quartets +=
          Uint128{mul_low(left, left - 1) / 2} * (mul_low(right, right - 1) / 2);
    }
  }
};

template <class C>
FOATA_INLINE BinaryTree<typename C::Array> tree_in(const C& context, uint32_t capacity) {
  return {context.workspace, capacity};
}

}  // namespace foata
