// Kingman's paintbox as a partition: the block of each point, with the blocks numbered from 1 in
// order of appearance.
//
// The intervals get their counts as in Multinomial, which measures the same sample without building
// it. Given those, the points are in uniform order: fraction i shuffles point i in.
#pragma once

#include "foata/core/word_reader.hpp"
#include "foata/models/partitions/multinomial.hpp"

namespace foata {

struct PaintboxPartition : ScratchSampler {
  MultinomialLaw law;

  template <class L>
  struct State {
    uint32_t parts = 0;   // that have got their counts
    uint32_t placed = 0;  // the sum of those
    uint32_t blocks = 0;
  };

  uint64_t steps() const { return 2 * uint64_t{n}; }
  // The number of each interval's block, and of the last one in the dust.
  uint64_t workspace_words() const { return law.weights.parts + 1; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    WordReader reader(context.stream, begin);
    for (uint32_t point = low(begin); point < min(low(end), n); ++point) {
      while (state.placed == point) {
        double count = n - point;
        if (state.parts < law.weights.parts) {
          count = law.count(context.stream.of_lane(0), context.tables, state.parts, count);
        }
        state.placed += static_cast<uint32_t>(count);
        ++state.parts;
      }
      const uint32_t place = reader.below(point + 1);
      if (place != point) context.object[point] = context.object[place];
      context.object[place] = state.parts - 1;
    }
    for (uint32_t point = max(low(begin), n) - n; point + n < end; ++point) {
      const uint32_t part = context.object[point];
      uint32_t& block = context.workspace[part];
      if (block == 0 || part == law.weights.parts) block = ++state.blocks;
      context.object[point] = block;
    }
  }
};

}  // namespace foata
