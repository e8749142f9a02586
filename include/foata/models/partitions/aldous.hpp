// The Aldous chain on rooted binary trees with n >= 2 labelled leaves.
//
// A step takes a uniform leaf away and puts it on one of the 2n - 3 edges that remain, in O(1). The
// kernel is symmetric, so the uniform law is stationary.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/models/partitions/binary_tree.hpp"

namespace foata {

struct AldousChain {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = 5;

  uint32_t n;
  bool starts_as_comb;

  template <class L>
  struct State {};

  uint64_t workspace_words() const { return tree_workspace_words(n); }

  // The leaf, as a node, and the edge among those that remain.
  template <class U64>
  FOATA_INLINE auto draw(Fraction<U64> fraction) const {
    auto leaf = fraction.take_below(n);
    return std::array{leaf + leaf + 1U, fraction.take_below(2 * n - 3) + 1U};
  }

  template <class C, class S>
  FOATA_INLINE void start(const C& context, S& /*state*/) const {
    tree_in(context, n).grow(context.stream, n, starts_as_comb);
  }

  template <class C, class S>
  FOATA_INLINE void walk(const C& context, S& /*state*/, uint64_t time, uint32_t length) const {
    const auto tree = tree_in(context, n);
    for_each_drawn_step(
        context.stream, time, length, [&](auto /*step*/, auto fraction) { return draw(fraction); },
        [&](uint32_t /*step*/, auto move) { tree.move(move[0], move[1]); });
  }

  FOATA_INLINE Values<uint64_t, kValues> values_of(const TreeShape& shape) const {
    return {shape.cherries, shape.sackin, shape.height, shape.smaller_side,
            bits_of(shape.quartet_share(n))};
  }

  template <class C, class S>
  FOATA_INLINE auto measure(const C& context, const S& /*state*/, uint32_t wanted) const {
    return values_of(tree_in(context, n).measure(wanted == 0 ? 0 : n));
  }

  template <class C, class S>
  FOATA_INLINE void write(const C& context, const S& /*state*/, uint64_t first) const {
    tree_in(context, n).write(n, context.object + first);
  }
};

}  // namespace foata
