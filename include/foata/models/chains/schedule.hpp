// When a trajectory is looked at, what is kept of it, and in which of the counts.
#pragma once

#include "foata/core/portable.hpp"

namespace foata {

// Small enough that the sum of a 16-bit mark over a trajectory fits in 64 bits.
inline constexpr uint64_t kMaxSteps = 100'000'000'000'000;
inline constexpr uint32_t kMaxObservations = 10'000;

// Step t leads from time t - 1 to time t.
struct Schedule {
  uint64_t steps = 0;
  uint64_t burn_in = 0;
  uint32_t observations = 0;  // at most `steps`

  // Time averages are over the steps after the burn-in.
  constexpr uint64_t averaged_steps() const { return steps - burn_in; }

  // Evenly spread, and ending at `steps`; k counts from 0.
  constexpr uint64_t observation_time(uint32_t k) const { return steps * (k + 1) / observations; }
};

// Each step gives a few small integers, its marks. A statistic is one of them, reduced over time.
enum class Reduction {
  last,
  average,  // of a mark below 2^20
  passage   // the first time that a mark of 0 or 1 is 1
};

// A chain's states are its places. The counts are, in order:
//
//   visits   by place, then by group: the averaged steps that ended there. Sample i is in group
//            i % groups; the groups are independent, so their spread gives a standard error with
//            no memory for each trajectory.
//   law      by place: the trajectories that ended there
//   courses  by observation: the sum of each mark and of its square, then the trajectories at each
//            of the first `followed` places. A passage counts as 1 from its time on.
struct TrajectoryCells {
  uint32_t places = 0;
  uint32_t groups = 0;  // a power of two, or 0
  uint32_t marks = 0;
  uint32_t followed = 0;  // all the places, or none

  constexpr uint32_t law() const { return places * groups; }
  constexpr uint32_t course(uint32_t observation, uint32_t mark) const {
    return law() + places + observation * (2 * marks + followed) + 2 * mark;
  }
  constexpr uint32_t law_at(uint32_t observation) const { return course(observation, marks); }
  constexpr uint32_t size(uint32_t observations) const { return course(observations, 0); }
};

// What a request needs of each trajectory.
struct Watch {
  uint32_t marks = 0;  // a bit for each one wanted
  bool visits = false;
  bool law = false;
  bool ends_early = false;  // only passages are wanted, so it can end once they are decided
  bool path = false;        // the object holds mark 0 of each time, from the end of the burn-in

  constexpr bool wants(uint32_t mark) const { return (marks >> mark & 1) != 0; }
};

}  // namespace foata
