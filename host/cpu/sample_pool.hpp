// Runs an uneven sampler (foata/core/uneven.hpp) on SIMD lanes: many groups of lanes take a stretch
// of steps each, and then unfinished samples from the last groups fill the gaps in the first.
#pragma once

#include <memory>

#include "foata/core/lane_access.hpp"
#include "foata/core/uneven.hpp"
#include "host/cpu/chunk_context.hpp"
#include "host/cpu/simd.hpp"

namespace foata::FOATA_ISA {

inline constexpr uint32_t kPoolSamples = kSamplesPerLane * kChunkGranule;

template <class S, class L>
class SamplePool {
 public:
  // The chunk's samples from `first` on, up to kPoolSamples of them.
  FOATA_INLINE SamplePool(const Chunk& chunk, uint32_t first, uint32_t samples)
      : chunk_(chunk),
        size_(divide_up(samples, L::kWidth)),
        active_(size_),
        unfinished_(samples),
        groups_(new Group[size_]) {
    for (uint32_t g = 0; g < size_; ++g) {
      Group& group = groups_[g];
      group.index = first + g * L::kWidth;
      group.samples = min(L::kWidth, samples - g * L::kWidth);
      group.sample_low = L::lane() + low(chunk.first_sample + group.index);
      order_[g] = &group;
    }
  }

  // Returns false if abandoned.
  FOATA_INLINE bool run(const S& sampler, uint64_t steps) {
    const uint64_t longest = size_ > 1 ? kStepGranule : kStepsBetweenPolls;
    uint64_t stretch = size_ > 1 ? kShortestStretch : longest;
    uint64_t unreported = 0;
    for (uint64_t begin = 0; begin < steps && active_ > 0;) {
      if (unreported >= kStepsBetweenPolls * L::kWidth) {
        if (!chunk_.keep_going(chunk_.listener, unreported)) return false;
        unreported = 0;
      }
      const uint64_t end = min(steps, begin + stretch);
      const uint64_t before = unfinished_;
      take_steps(sampler, begin, end);
      if (end < steps) fill_gaps();
      // A sample that has ended counts in full, or else progress would wait for the last.
      unreported += (end - begin) * before + (steps - end) * (before - unfinished_);
      stretch = min(max(next_stretch(stretch, before, unfinished_), kShortestStretch), longest);
      begin = end;
    }
    for (uint32_t g = 0; g < size_; ++g) report(sampler, groups_[g]);
    return true;
  }

 private:
  static constexpr uint64_t kShortestStretch = 16;
  static constexpr uint32_t kGroups = kPoolSamples / L::kWidth;

  struct Group {
    typename S::template State<L> state;
    typename L::U32 sample_low;
    uint64_t unfinished = 0;  // a bit for each lane
    uint32_t index = 0;       // in the chunk, of the sample that lane 0 started with
    uint32_t samples = 0;
    bool is_mixed = false;

    FOATA_INLINE uint64_t gaps() const { return ~unfinished & ((uint64_t{1} << samples) - 1); }
  };

  FOATA_INLINE auto context_of(const Group& group) const {
    return chunk_context<L>(chunk_, 0, group.sample_low, group.samples);
  }

  FOATA_INLINE void take_steps(const S& sampler, uint64_t begin, uint64_t end) {
    uint32_t kept = 0;
    unfinished_ = 0;
    for (uint32_t position = 0; position < active_; ++position) {
      Group& group = *order_[position];
      auto context = context_of(group);
      // A copy that no call can see stays in registers.
      auto working = group.state;
      sampler.advance(context, working, begin, end);
      group.state = working;
      group.unfinished =
          ~sampler.over_lanes(context, working).bits() & ((uint64_t{1} << group.samples) - 1);
      unfinished_ += static_cast<uint64_t>(std::popcount(group.unfinished));
      if (group.unfinished != 0) order_[kept++] = &group;
    }
    active_ = kept;
  }

  FOATA_INLINE void fill_gaps() {
    for (uint32_t position = 0; position + 1 < active_;) {
      Group& taker = *order_[position];
      Group& giver = *order_[active_ - 1];
      if (taker.gaps() == 0) {
        ++position;
        continue;
      }
      const auto gap = static_cast<uint32_t>(std::countr_zero(taker.gaps()));
      const auto moved = static_cast<uint32_t>(std::countr_zero(giver.unfinished));
      swap_lanes<L::kWidth>(taker.state, gap, giver.state, moved);
      swap_lanes<L::kWidth>(taker.sample_low, gap, giver.sample_low, moved);
      taker.is_mixed = giver.is_mixed = true;
      taker.unfinished |= uint64_t{1} << gap;
      giver.unfinished &= giver.unfinished - 1;
      active_ -= giver.unfinished == 0;
    }
  }

  FOATA_INLINE void report(const S& sampler, const Group& group) const {
    auto values = sampler.finish(context_of(group), group.state);
    FOATA_UNROLL
    for (uint32_t k = 0; k != S::kValues; ++k) {
      uint64_t* const column = chunk_.values[k];
      if (column == nullptr) continue;
      std::array<uint64_t, L::kWidth> by_lane;
      values[k].store(group.is_mixed ? by_lane.data() : column + group.index);
      if (!group.is_mixed) continue;
      FOATA_NO_UNROLL
      for (uint32_t lane = 0; lane < group.samples; ++lane) {
        column[lane_of(group.sample_low, lane) - low(chunk_.first_sample)] = by_lane[lane];
      }
    }
  }

  const Chunk& chunk_;
  uint32_t size_;
  uint32_t active_;  // the first groups of `order_`, which have unfinished samples
  uint64_t unfinished_;
  std::unique_ptr<Group[]> groups_;
  std::array<Group*, kGroups> order_;
};

}  // namespace foata::FOATA_ISA
