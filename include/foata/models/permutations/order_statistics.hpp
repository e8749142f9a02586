// Statistics of the relative order of entries, as readers (reading.hpp).
#pragma once

#include "foata/models/permutations/reading.hpp"

namespace foata {

// records, descents, runs, peaks, major_index, longest_run
struct RunShape {
  static constexpr uint32_t kValues = 6;
  static constexpr bool kNeedsRanks = false;

  uint32_t n;

  template <class L>
  struct State {
    typename L::U32 records = 1U;
    typename L::U32 ascents = 0U;
    typename L::U32 peaks = 0U;
    typename L::U32 run = 1U;
    typename L::U32 longest_run = 1U;
    typename L::U64 major_index = uint64_t{0};
  };

  template <class L>
  FOATA_INLINE void take(State<L>& state, const Entry<L>& entry) const {
    using U32 = typename L::U32;
    U32 descent_bits = increment_if(entry.is_ascent, U32(~0U));
    U32 run = (state.run & (descent_bits ^ ~0U)) + 1U;
    state.records = increment_if(entry.is_record, state.records);
    state.ascents = increment_if(entry.is_ascent, state.ascents);
    state.peaks = increment_if(run < state.run, state.peaks);
    state.run = run;
    state.longest_run = max(state.longest_run, run);
    state.major_index = state.major_index + widen(descent_bits & entry.step);
  }

  template <class L>
  FOATA_INLINE Values<typename L::U64, kValues> finish(const State<L>& state) const {
    return {widen(state.records),     widen((n - 1) - state.ascents),
            widen(n - state.ascents), widen(state.peaks),
            state.major_index,        widen(state.longest_run)};
  }
};

// inversions, insertion_swaps, insertion_comparisons
//
// An entry swaps with each larger one before it, and makes one more comparison unless it comes to
// rest in front.
struct InsertionSort {
  static constexpr uint32_t kValues = 3;
  static constexpr bool kNeedsRanks = true;

  template <class L>
  struct State {
    typename L::U64 swaps = uint64_t{0};
    typename L::U32 stops = 0U;
  };

  template <class L>
  FOATA_INLINE void take(State<L>& state, const Entry<L>& entry) const {
    state.swaps = state.swaps + widen(entry.step - entry.smaller_before);
    state.stops = decrement_if(entry.is_minimum, state.stops + 1U);
  }

  template <class L>
  FOATA_INLINE Values<typename L::U64, kValues> finish(const State<L>& state) const {
    return {state.swaps, state.swaps, state.swaps + widen(state.stops)};
  }
};

}  // namespace foata
