// The up-down chain on k blocks of n points in all.
//
// The down-move deletes a uniform point. The up-move adds a point to block i with weight
// (its size) + a_i. Near n^2 tau steps the shares follow a Wright-Fisher diffusion. This file has
// what its samplers share.
#pragma once

#include "foata/core/reals.hpp"
#include "foata/core/sampler.hpp"
#include "foata/core/tally.hpp"

namespace foata {

// The tables hold the k reals a_1 + ... + a_i, and then the k sizes at the start.
struct UpDownRule {
  enum Value : uint32_t {
    kHeterozygosity,  // the ordered pairs of points in different blocks
    kFirst,
    kLargest,
    kBlocks,
    kFirstLoss,
    kFixation,
    kSurvivor,
    kEmptied,
    kValues
  };

  uint32_t n;
  uint32_t k;
  bool is_up_first;
  bool is_neutral;
  bool times_loss;
  bool times_fixation;

  constexpr uint32_t start_word(uint32_t block) const { return 2 * k + block; }
  static constexpr bool wants_only_first_loss(uint32_t wanted) {
    return wanted == 1U << kFirstLoss;
  }
};

template <class L>
FOATA_INLINE typename L::U64 unfinished_if(typename L::Mask mask, typename L::U64 value) {
  return value | (uint64_t{0} - widen(increment_if(mask, typename L::U32(0U))));
}

// The statistics of a composition, which is shown to it block by block.
template <class L>
class BlockCensus {
 public:
  using U32 = typename L::U32;
  using U64 = typename L::U64;

  FOATA_INLINE void add(uint32_t block, U32 size) {
    if (block == 0) first_ = size;
    points_ = points_ + size;
    squares_ = squares_ + mul_low(widen(size), widen(size));
    leader_ = select(largest_ < size, U32(block + 1), leader_);
    largest_ = max(largest_, size);
    blocks_ = increment_if(U32(0U) < size, blocks_);
    emptied_ = min(emptied_, select(size == 0U, U32(block + 1), emptied_));
  }

  // The two times count only where their passages have come.
  FOATA_INLINE Values<U64, UpDownRule::kValues> values(typename L::Mask lacks_loss, U64 first_loss,
                                                       U64 fixation) const {
    auto is_open = largest_ < points_;
    return {mul_low(widen(points_), widen(points_)) - squares_,
            widen(first_),
            widen(largest_),
            widen(blocks_),
            unfinished_if<L>(lacks_loss, first_loss),
            unfinished_if<L>(is_open, fixation),
            unfinished_if<L>(is_open, widen(leader_)),
            unfinished_if<L>(lacks_loss, widen(emptied_))};
  }

 private:
  U64 squares_ = uint64_t{0};
  U32 points_ = 0U;
  U32 first_ = 0U;
  U32 largest_ = 0U;
  U32 leader_ = 0U;
  U32 blocks_ = 0U;
  U32 emptied_ = ~0U;
};

}  // namespace foata
