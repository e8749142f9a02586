// The merge cost of two natural merge sorts: the sum of the lengths of all that they merge.
//
// Runs are found from left to right, each as long as it keeps rising or keeps falling, and none is
// lengthened to a minimum. Timsort's rules are those analysed by Auger, Jugé, Nicaud and Pivoteau;
// Powersort is Munro and Wild's.
#pragma once

#include "foata/models/permutations/reading.hpp"

namespace foata {

// timsort_merge_cost, powersort_merge_cost
struct MergeCosts {
  static constexpr uint32_t kValues = 2;
  static constexpr bool kNeedsRanks = false;

  uint32_t n;

  struct Timsort {
    std::array<uint32_t, 50> lengths{};  // they grow like Fibonacci numbers from the top down
    uint32_t height = 0;
    uint64_t cost = 0;

    FOATA_INLINE uint64_t below_top(uint32_t depth) const { return lengths[height - 1 - depth]; }

    FOATA_INLINE void push(uint32_t length) {
      lengths[height++] = length;
      while ((height > 1 && below_top(1) <= below_top(0)) ||
             (height > 2 && below_top(2) <= below_top(1) + below_top(0)) ||
             (height > 3 && below_top(3) <= below_top(2) + below_top(1))) {
        merge();
      }
    }

    // The second run from the top joins its shorter neighbour.
    FOATA_INLINE void merge() {
      const uint32_t left = height > 2 && below_top(2) < below_top(0) ? height - 3 : height - 2;
      cost += lengths[left] += lengths[left + 1];
      --height;
      lengths[left + 1] = lengths[height];
    }
  };

  struct Powersort {
    std::array<uint32_t, 34> starts{};
    // The bits in which the midpoints of a run and the one before it differ, as fractions of n. The
    // higher they reach, the later that boundary is merged.
    std::array<uint32_t, 34> separations{};
    uint32_t height = 0;
    uint32_t midpoint = 0;
    uint64_t cost = 0;

    FOATA_INLINE void push(uint32_t start, uint32_t end, uint32_t size) {
      const uint32_t next_midpoint = low(((widen(start) + end) << 31) / size);
      const uint32_t separation = midpoint ^ next_midpoint;
      while (height > 1 && separations[height - 1] < separation) merge(start);
      midpoint = next_midpoint;
      separations[height] = separation;
      starts[height++] = start;
    }

    FOATA_INLINE void merge(uint32_t end) { cost += end - starts[--height - 1]; }
  };

  template <class L>
  struct State {
    uint32_t run_start = 0;
    bool is_rising = false;
    Timsort timsort;
    Powersort powersort;
  };

  FOATA_INLINE void take(State<Solo>& state, const Entry<Solo>& entry) const {
    if (entry.step > state.run_start + 1 && entry.is_ascent != state.is_rising)
      end_run(state, entry.step);
    state.is_rising = entry.is_ascent;
  }

  FOATA_INLINE Values<uint64_t, kValues> finish(State<Solo> state) const {
    end_run(state, n);
    while (state.timsort.height > 1) state.timsort.merge();
    while (state.powersort.height > 1) state.powersort.merge(n);
    return {state.timsort.cost, state.powersort.cost};
  }

 private:
  FOATA_INLINE void end_run(State<Solo>& state, uint32_t end) const {
    state.timsort.push(end - state.run_start);
    state.powersort.push(state.run_start, end, n);
    state.run_start = end;
  }
};

}  // namespace foata
