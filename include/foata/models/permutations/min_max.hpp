// Two searches for the minimum and the maximum, under a branch predictor (Auger, Nicaud and
// Pivoteau, "Good Predictions Are Worth a Few Comparisons"). docs/permutations.md states the
// conventions.
#pragma once

#include "foata/models/permutations/reading.hpp"

namespace foata {

// minmax_naive_comparisons, minmax_pairs_comparisons, minmax_naive_misses, minmax_pairs_misses
struct MinMaxSearches {
  static constexpr uint32_t kValues = 4;
  static constexpr bool kNeedsRanks = false;

  uint32_t n;
  uint32_t predictor_bits;

  template <class L>
  struct State {
    using U32 = typename L::U32;

    // A saturating counter for each test.
    U32 naive_min = 0U;
    U32 naive_max = 0U;
    U32 pairs_min = 0U;
    U32 pairs_max = 0U;
    U32 pairs_order = 0U;

    U32 had_minimum = 0U;  // 1 or 0, for the entry before
    U32 had_record = 0U;
    typename L::U64 naive_misses = uint64_t{0};
    typename L::U64 pairs_misses = uint64_t{0};
  };

  template <class L>
  FOATA_INLINE void take(State<L>& state, const Entry<L>& entry) const {
    using U32 = typename L::U32;
    U32 minimum = increment_if(entry.is_minimum, U32(0U));
    U32 record = increment_if(entry.is_record, U32(0U));
    state.naive_misses =
        state.naive_misses + widen(test(state.naive_min, minimum) + test(state.naive_max, record));
    if (entry.step % 2 == 1) {
      U32 misses = test(state.pairs_order, increment_if(entry.is_ascent, U32(0U)));
      if (entry.step > 1) {
        misses = misses + test(state.pairs_min, minimum | state.had_minimum) +
                 test(state.pairs_max, record | state.had_record);
      }
      state.pairs_misses = state.pairs_misses + widen(misses);
    }
    state.had_minimum = minimum;
    state.had_record = record;
  }

  template <class L>
  FOATA_INLINE Values<typename L::U64, kValues> finish(State<L> state) const {
    if (n % 2 == 1) {  // the last entry has no partner
      state.pairs_misses = state.pairs_misses + widen(test(state.pairs_min, state.had_minimum) +
                                                      test(state.pairs_max, state.had_record));
    }
    return {2 * widen(n) - 2, (3 * widen(n) + 1) / 2 - 2, state.naive_misses, state.pairs_misses};
  }

 private:
  // Returns 1 for a miss. The outcome is 1 or 0.
  template <class U32>
  FOATA_INLINE U32 test(U32& counter, U32 outcome) const {
    U32 miss = (counter >> static_cast<int>(predictor_bits - 1)) ^ outcome;
    counter = min(max(counter + outcome + outcome, 1U) - 1U, (1U << predictor_bits) - 1);
    return miss;
  }
};

}  // namespace foata
