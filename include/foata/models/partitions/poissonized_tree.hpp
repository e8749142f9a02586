// The Poissonized Aldous chain: each leaf dies at rate 2, and each edge sprouts a leaf at rate 1.
//
// The number of leaves tends to BESQ(-1), and the empty tree absorbs. A tree that starts uniform is
// uniform given that number.
#pragma once

#include "foata/models/partitions/binary_tree.hpp"
#include "foata/models/processes/events.hpp"

namespace foata {

struct PoissonizedTree {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 6;

  uint32_t capacity;
  uint32_t first_leaves;
  uint32_t least_moving;  // with fewer leaves the process stops
  bool starts_as_comb;
  double edge_rate;  // 1, or 1/2 on the clock on which a leaf dies at rate 1

  template <class L>
  struct State {
    uint32_t leaves;
  };

  uint64_t workspace_words() const { return tree_workspace_words(capacity); }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    tree_in(context, capacity).grow(context.stream, first_leaves, starts_as_comb);
    state.leaves = first_leaves;
  }

  template <class L>
  FOATA_INLINE double size(const State<L>& state) const {
    return state.leaves;
  }
  template <class L>
  FOATA_INLINE double rate(const State<L>& state) const {
    return state.leaves < least_moving ? 0 : edge_rate * (4 * state.leaves - 1);
  }

  // The events are the 2n - 1 edges, and then each leaf twice.
  template <class C, class L>
  FOATA_INLINE void jump(const C& context, State<L>& state, const Event<L>& event) const {
    const uint32_t edges = 2 * state.leaves - 1;
    const uint32_t choice = fraction_of(event.fraction).take_below(2 * edges + 1);
    if (choice < edges) {
      arrive(context, state, {choice + 1});
    } else {
      leave(context, state, (choice - edges) / 2 + 1);
    }
  }

  template <class C, class L>
  FOATA_INLINE void leave(const C& context, State<L>& state, uint32_t leaver) const {
    tree_in(context, capacity).prune(state.leaves--, 2 * leaver - 1);
  }
  template <class U32, class U64>
  FOATA_INLINE auto draw_arrival(U32 leaves, Fraction<U64> fraction) const {
    return std::array{draw_sprouting_edge(leaves, fraction)};
  }
  template <class C, class L>
  FOATA_INLINE void arrive(const C& context, State<L>& state, std::array<uint32_t, 1> edge) const {
    tree_in(context, capacity).sprout(state.leaves++, edge[0]);
  }

  static FOATA_INLINE Values<uint64_t, kValues> values_of(uint32_t leaves, const TreeShape& shape) {
    return {leaves,       shape.cherries,     shape.sackin,
            shape.height, shape.smaller_side, bits_of(shape.quartet_share(leaves))};
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t wanted) const {
    return values_of(state.leaves, tree_in(context, capacity).measure(state.leaves, wanted >> 1));
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    tree_in(context, capacity).write(state.leaves, context.object + first, [](uint32_t leaf) {
      return leaf;
    });
  }
};

}  // namespace foata
