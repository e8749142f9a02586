// De-Poissonization: independent squared Bessel processes of dimensions 2 a_i, divided by their sum
// S and read on the clock t, the integral of ds / S, are the Wright-Fisher diffusion with weights a
// (Pal, 2013, "Wright-Fisher diffusion with negative mutation rates").
//
// By scaling, S is reset to 1 after each exact step. The one approximation is that a step of fixed
// length stands for a fixed amount of t. A step in which a block of negative weight dies ends at
// that death, so the point of exit has its exact law.
#pragma once

#include "foata/models/partitions/besq.hpp"
#include "foata/models/partitions/shares.hpp"

namespace foata {

struct BesselClock : Shares {
  // A step in which every block dies is drawn again. That has a chance below 1e-4 each time.
  static constexpr uint32_t kAttempts = 8;
  // It rounds the time of a death up, so that the step finds the block dead.
  static constexpr double kJustAfter = 1 + 0x1p-51;

  double length = 0;  // of a step, in the time of the Bessel processes

  template <class C, class L>
  FOATA_INLINE void step(const C& context, State<L>& state, uint64_t time) const {
    using Real = RealOf<L>;
    auto is_pending = state.ended == kInfinity;
    FOATA_NO_UNROLL
    for (uint32_t attempt = 0; attempt < kAttempts; ++attempt) {
      if (!any_lane(is_pending)) break;
      const uint64_t first = (time * kAttempts + attempt) * blocks;
      ByBlock<L> work;  // the chi-squared draws, and then the masses
      Real taken = length;
      FOATA_NO_UNROLL
      for (uint32_t i = 0; i < blocks; ++i) {
        work[i] = draw_chi_squared(move(context, i), context.stream, first + i);
        if (weight(context, i) < 0) taken = min(taken, state.shares[i] / work[i] * kJustAfter);
      }
      Real root = sqrt(taken);
      Real sum = 0.0;
      FOATA_NO_UNROLL
      for (uint32_t i = 0; i < blocks; ++i) {
        work[i] = value_after(move(context, i), context.stream, first + i, state.shares[i], taken,
                              root, work[i]);
        sum = sum + work[i];
      }
      auto moves = both(is_pending, sum > 0.0);
      FOATA_NO_UNROLL
      for (uint32_t i = 0; i < blocks; ++i) {
        state.shares[i] = select(moves, work[i] / sum, state.shares[i]);
      }
      if (auto exits = both(moves, taken < length); any_lane(exits)) {
        state.ended = select(exits, static_cast<double>(time) + taken / length, state.ended);
      }
      is_pending = both(is_pending, !moves);
    }
    note_fixation(state, time);
  }

 private:
  template <class C>
  FOATA_INLINE BesqStep move(const C& context, uint32_t block) const {
    return {2 * weight(context, block), weight(context, block) > 0};
  }
};

}  // namespace foata
