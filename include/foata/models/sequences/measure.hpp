// Counts which kind stands at each position of a finished sequence, and which follows which.
#pragma once

#include "foata/core/sampler.hpp"

namespace foata::sequences {

// Where those counts lie. Kinds and positions count from 0.
struct CountLayout {
  uint32_t items = 0;
  uint32_t kinds = 0;  // 0 keeps no counts

  constexpr uint32_t pairs() const { return kinds * kinds; }
  constexpr uint32_t pair(uint32_t first, uint32_t second) const { return first * kinds + second; }
  constexpr uint32_t pair_square(uint32_t index) const { return pairs() + index; }
  constexpr uint32_t position(uint32_t index, uint32_t kind) const {
    return 2 * pairs() + index * kinds + kind;
  }
  constexpr uint32_t cells() const { return position(items, 0); }
};

// The workspace holds the sample's own pair counts, whose squares give standard errors. It reports
// the first kind, the last, and two zeros for the failures of a method that has none.
struct MeasureSequence : ScratchSampler {
  static constexpr uint32_t kValues = 4;

  CountLayout layout;

  uint64_t workspace_words() const { return layout.pairs(); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    if (layout.kinds == 0) return;
    uint32_t previous = context.object[begin == 0 ? 0 : begin - 1] - 1;
    for (uint32_t index = low(begin); index < end; ++index) {
      const uint32_t kind = context.object[index] - 1;
      add(context, layout.position(index, kind), 1);
      context.workspace[layout.pair(previous, kind)] += index > 0;
      previous = kind;
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& context, const S& /*state*/) const {
    const uint32_t pairs = layout.pairs();
    FOATA_NO_UNROLL
    for (uint32_t pair = 0; pair < pairs; ++pair) {
      const uint32_t count = context.workspace[pair];
      add(context, pair, count);
      add(context, layout.pair_square(pair), mul_low(count, count));
    }
    return {context.object[0], context.object[n - 1], 0, 0};
  }

 private:
  template <class C>
  static FOATA_INLINE void add(const C& context, uint32_t cell, uint64_t value) {
    C::Lanes::Single::add_to(context.counts + cell, value, 1);
  }
};

}  // namespace foata::sequences
