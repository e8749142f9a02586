// The Aldous chain on rooted binary trees with n >= 2 labelled leaves.
//
// A step takes a uniform leaf away and puts it on one of the 2n - 3 edges that remain, in O(1). The
// kernel is symmetric, so the uniform law is stationary.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/models/partitions/binary_tree.hpp"
#include "foata/models/partitions/leaf_labels.hpp"

namespace foata {

struct AldousChain {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 5;

  uint32_t n;
  bool starts_as_comb;
  bool has_labels = false;  // apart from the leaves' numbers, which a leap changes

  template <class L>
  using State = LabelDraws;

  uint64_t workspace_words() const { return tree_workspace_words(n) + (has_labels ? n : 0); }

  // The leaf, as a node, and the edge among those that remain.
  template <class F>
  FOATA_INLINE auto draw(F fraction) const {
    auto leaf = fraction.take_below(n);
    return std::array{leaf + leaf + 1U, fraction.take_below(2 * n - 3) + 1U};
  }

  template <class C, class S>
  FOATA_INLINE void start(const C& context, S& /*state*/) const {
    tree_in(context, n).grow(context.stream, n, starts_as_comb);
    for (uint32_t leaf = 0; has_labels && leaf < n; ++leaf) labels_in(context)[leaf] = leaf;
  }

  template <class C, class S>
  FOATA_INLINE void walk(const C& context, S& /*state*/, uint64_t time, uint32_t length) const {
    const auto tree = tree_in(context, n);
    for_each_drawn_step(context.stream, time, length,
                        WholeDraw{mul_low(n, 2 * n - 3),
                                  [&](auto /*step*/, auto fraction) { return draw(fraction); }},
                        [&](uint32_t /*step*/, auto move) { tree.move(move[0], move[1]); });
  }

  template <class C, class Departures>
  FOATA_INLINE void descend(const C& context, LabelDraws& draws, Departures departures) const {
    LeafLabels labels(context.stream, labels_in(context), n, draws);
    departures(
        [&](uint32_t leaves, uint64_t steps) {
          if (has_labels) labels.wait(leaves, steps);
        },
        [&](uint32_t leaves, uint32_t leaver) {
          tree_in(context, n).prune(leaves, 2 * leaver - 1);
          if (has_labels) labels.exchange(leaver - 1, leaves - 1);
        });
    draws = labels.draws();
  }

  template <class U32, class U64>
  FOATA_INLINE auto draw_arrival(U32 leaves, Fraction<U64> fraction) const {
    return std::array{draw_sprouting_edge(leaves, fraction)};
  }

  template <class C, class S>
  FOATA_INLINE void arrive(const C& context, S& /*state*/, uint32_t leaves,
                           std::array<uint32_t, 1> edge) const {
    tree_in(context, n).sprout(leaves, edge[0]);
  }

  FOATA_INLINE Values<uint64_t, kValues> values_of(const TreeShape& shape) const {
    return {shape.cherries, shape.sackin, shape.height, shape.smaller_side,
            bits_of(shape.quartet_share(n))};
  }

  template <class C, class S>
  FOATA_INLINE auto measure(const C& context, const S& /*state*/, uint32_t wanted) const {
    return values_of(tree_in(context, n).measure(n, wanted));
  }

  template <class C, class S>
  FOATA_INLINE void write(const C& context, const S& /*state*/, uint64_t first) const {
    tree_in(context, n).write(n, context.object + first, [&](uint32_t leaf) {
      return has_labels ? labels_in(context)[leaf] : leaf;
    });
  }

  template <class C>
  FOATA_INLINE auto labels_in(const C& context) const {
    return context.workspace + tree_workspace_words(n);
  }
};

}  // namespace foata
