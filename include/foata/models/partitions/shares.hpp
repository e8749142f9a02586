// What the diffusions on the simplex share: the blocks' shares, their statistics and their end.
//
// The tables hold doubles: the first share of each block, its weight, then whatever a model adds.
#pragma once

#include <tuple>

#include "foata/core/real_objects.hpp"
#include "foata/models/processes/process.hpp"

namespace foata {

struct Shares {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kMostBlocks = 32;

  // A trajectory stays as it is from its end on.
  enum class End : uint32_t {
    never,
    fixation,  // no block has a weight, and one holds everything; its time counts whole steps
    exit       // a block of negative weight is empty
  };
  enum Statistic : uint32_t { kHeterozygosity, kFirstShare, kEndTime, kEndBlock, kStatistics };
  static constexpr uint32_t kValues = kStatistics;

  uint32_t blocks = 0;
  End end = End::never;
  double unit = 0;          // of an exit time, for each step
  bool ends_early = false;  // many trajectories end many steps before the horizon

  template <class L>
  using ByBlock = std::array<RealOf<L>, kMostBlocks>;

  template <class L>
  struct State {
    ByBlock<L> shares;
    RealOf<L> ended;  // in steps; infinite until then

    auto members() { return std::tie(shares, ended); }
  };

  template <class C>
  FOATA_INLINE double weight(const C& context, uint32_t block) const {
    return gather_real(context.tables, blocks + block);
  }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) state.shares[i] = gather_real(context.tables, i);
    state.ended = kInfinity;
  }

  // After the step from `time`.
  template <class L>
  FOATA_INLINE void note_fixation(State<L>& state, uint64_t time) const {
    if (end != End::fixation) return;
    RealOf<L> present = 0.0;
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i)
      present = present + select(state.shares[i] > 0.0, 1.0, 0.0);
    state.ended =
        min(state.ended, select(present == 1.0, static_cast<double>(time + 1), kInfinity));
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    using U64 = typename L::U64;
    RealOf<L> heterozygosity = 0.0;
    U64 last = 0;  // the block that is left, or that is lost
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) {
      RealOf<L> share = state.shares[i];
      heterozygosity = heterozygosity + share * (1.0 - share);
      if (end == End::fixation) last = select(share > 0.0, U64(widen(i) + 1), last);
      if (weight(context, i) < 0) last = select(share == 0.0, U64(widen(i) + 1), last);
    }
    auto has_ended = state.ended < kInfinity;
    U64 time = end == End::exit ? bits_of(state.ended * unit) : to_integer(state.ended);
    return Values<U64, kValues>{bits_of(heterozygosity), bits_of(state.shares[0]),
                                select(has_ended, time, U64(kUnfinished)),
                                select(has_ended, last, U64(kUnfinished))};
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i)
      store_real_in_object(context, first / 2 + i, state.shares[i]);
  }

  template <class L>
  FOATA_INLINE auto is_over(const State<L>& state, uint32_t /*wanted*/) const {
    return word_mask(state.ended < kInfinity);
  }
  bool is_uneven(uint32_t /*wanted*/) const { return ends_early; }
};

}  // namespace foata
