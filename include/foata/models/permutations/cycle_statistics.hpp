// Statistics of a permutation as a map from positions to values.
#pragma once

#include "foata/core/bit_set.hpp"
#include "foata/core/sampler.hpp"

namespace foata {

// first, fixed_points, exceedances, anti_exceedances, footrule
struct Displacements : ScratchSampler {
  static constexpr uint32_t kValues = 5;

  template <class L>
  struct State {
    uint32_t exceedances = 0;
    uint32_t anti_exceedances = 0;
    uint64_t footrule = 0;
  };

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    for (uint64_t i = begin; i < end; ++i) {
      const uint32_t position = low(i) + 1;
      const uint32_t value = context.object[i];
      state.exceedances += position < value;
      state.anti_exceedances += value < position;
      state.footrule += max(value, position) - min(value, position);
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& context, const S& state) const {
    return {context.object[0], n - state.exceedances - state.anti_exceedances, state.exceedances,
            state.anti_exceedances, state.footrule};
  }
};

// cycles, longest_cycle, smallest_cycle_maximum. A step visits one element.
struct Cycles : ScratchSampler {
  static constexpr uint32_t kValues = 3;

  template <class L>
  struct State {
    uint32_t start = 0;  // of the current cycle, from 0
    uint32_t current = 0;
    uint32_t length = 0;
    uint32_t largest = 0;

    uint32_t cycles = 0;
    uint32_t longest = 0;
    uint32_t smallest_largest = ~0U;
  };

  uint64_t workspace_words() const { return bit_set_words(n); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    const auto visited = context.workspace;
    for (uint64_t step = begin; step < end; ++step) {
      set_bit(visited, state.current);
      ++state.length;
      state.largest = max(state.largest, state.current);
      state.current = context.object[state.current] - 1;
      if (state.current != state.start) continue;

      ++state.cycles;
      state.longest = max(state.longest, state.length);
      state.smallest_largest = min(state.smallest_largest, state.largest);
      state.length = state.largest = 0;
      state.start = state.current = first_clear_bit(visited, state.start);
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& /*context*/, const S& state) const {
    return {state.cycles, state.longest, state.smallest_largest + 1};
  }
};

}  // namespace foata
