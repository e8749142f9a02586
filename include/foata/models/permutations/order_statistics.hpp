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

constexpr Uint128 triples(uint64_t n) { return Uint128{n} * (n - 1) / 2 * (n - 2) / 3; }

// A count of triples is reported without this many of its low bits, so that it fits in 63.
constexpr int dropped_triple_bits(uint64_t n) {
  int bits = 0;
  while (triples(n) >> bits >> 63 != 0) ++bits;
  return bits;
}

// The counts of the patterns 123, 132, 213, 231, 312 and 321, from a permutation.
//
// Split the other entries by left or right, and smaller or larger. A triple with this entry in the
// middle is 123 or 321; two entries from one quarter make one of those or one other pattern.
struct Patterns {
  static constexpr uint32_t kValues = 6;
  static constexpr bool kNeedsRanks = true;

  uint32_t n;
  int dropped_bits;

  template <class L>
  struct State {
    Uint128 increasing = 0;
    Uint128 decreasing = 0;
    std::array<Uint128, 4> ordered_pairs{};  // in each quarter
    uint64_t later_values = 0;
  };

  FOATA_INLINE void take(State<Solo>& state, const Entry<Solo>& entry) const {
    add(state, entry.step, entry.smaller_before, entry.value);
    state.later_values += entry.value;
  }

  FOATA_INLINE Values<uint64_t, kValues> finish(State<Solo> state) const {
    add(state, 0, 0, low(widen(n) * (widen(n) + 1) / 2 - state.later_values));
    const auto report = [&](Uint128 count) { return static_cast<uint64_t>(count >> dropped_bits); };
    const auto& [left_smaller, left_larger, right_smaller, right_larger] = state.ordered_pairs;
    return {report(state.increasing),
            report(right_larger / 2 - state.increasing),
            report(left_smaller / 2 - state.increasing),
            report(left_larger / 2 - state.decreasing),
            report(right_smaller / 2 - state.decreasing),
            report(state.decreasing)};
  }

 private:
  FOATA_INLINE void add(State<Solo>& state, uint32_t step, uint32_t left_smaller,
                        uint32_t value) const {
    const uint32_t left_larger = step - left_smaller;
    const uint32_t right_smaller = value - 1 - left_smaller;
    const uint32_t right_larger = n - value - left_larger;
    state.increasing += widen(left_smaller) * right_larger;
    state.decreasing += widen(left_larger) * right_smaller;
    const std::array quarters{left_smaller, left_larger, right_smaller, right_larger};
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k)
      state.ordered_pairs[k] += widen(quarters[k]) * (quarters[k] - 1);
  }
};

}  // namespace foata
