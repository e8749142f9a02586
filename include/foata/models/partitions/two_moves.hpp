// A step of the up-down chain as its two moves, for few_blocks.hpp.
//
// A move lays the weights of the blocks end to end, and changes the block in which U times their
// total falls: the cuts past that place shift by a point. Sixteen bits of U place it among the cuts
// in all but about one move in 5,000, whatever n is, so a step takes one word.
#pragma once

#include "foata/models/partitions/few_blocks.hpp"

namespace foata {

// The uniform of a step's first or second move: a half of the step's word, and further bits from
// `rest`, which is the trailing block of the step's own number.
template <uint32_t kMove>
FOATA_INLINE double uniform_of_move(uint32_t word, const Words<uint64_t>& rest) {
  const uint64_t top = (widen(word) << 16 * kMove) & 0xFFFF0000;
  return open_uniform(top | (rest[2 * kMove] & 0xFFFF), rest[2 * kMove + 1]);
}

// In fixed point, with all places below 2^31.
struct BlockMove {
  double total;     // of the weights, in points
  uint32_t change;  // one point, or minus one
  uint32_t scale;   // the place is about this times the leading bits
  // Its gap from cut j, with biases[j] added, is negative if it is surely before the cut, and at
  // least the rule's margin if it is surely past it.
  std::array<uint32_t, kFewBlocks - 1> biases;

  constexpr bool is_up() const { return change >> 31 == 0; }
};

struct TwoMovesRule : FewBlocksRule {
  uint32_t margin;
  std::array<BlockMove, 2> moves;
};

template <uint32_t kMostBlocks>
struct TwoMoves : TwoMovesRule {
  static constexpr uint32_t kCuts = kMostBlocks - 1;
  static constexpr uint32_t kStepsPerWord = 1;

  template <bool kHasPassages, class L, class ForEachWord>
  FOATA_INLINE typename L::Mask estimate(BlockPosition<L, kCuts>& at, ForEachWord steps) const {
    typename L::U32 nearest = ~0U;
    steps([&](auto word)
              __attribute__((always_inline)) { try_step<kHasPassages>(word, at, nearest); });
    return nearest < margin;
  }

  template <class C, class L>
  FOATA_INLINE void step(const C& context, uint64_t time, uint32_t word,
                         BlockPosition<L, kCuts>& at) const {
    auto next = at;
    uint32_t nearest = ~0U;
    try_step<true>(word, next, nearest);
    if (__builtin_expect(nearest >= margin, 1)) {
      at = next;
      return;
    }
    const auto rest =
        context.stream.of_lane(0).block(Purpose::trailing_bits, low(time), high(time));
    take_step<true>(
        at, [&](auto move, uint32_t change) __attribute__((always_inline)) {
          const double place = uniform_of_move<move>(word, rest) * moves[move].total;
          for_each_cut<kCuts, 2>(
              k, [&](auto j) __attribute__((always_inline)) {
                const double weight =
                    moves[move].is_up() ? gather_real(context.tables, min(j(), k - 2)) : 0;
                if (place < in_points(at.cuts[j]) + weight) at.cuts[j] += change;
              });
        });
  }

 private:
  // Calls shift(number of the move, what it adds to the cuts past its place) for both moves.
  template <bool kHasPassages, class L, class Shift>
  FOATA_INLINE void take_step(BlockPosition<L, kCuts>& at, Shift shift) const {
    using U32 = typename L::U32;
    // Three masses get this sampler for three blocks, unless they are few.
    constexpr bool kCanStop = kHasPassages && (kMostBlocks == 3 || L::kWidth == 1);
    const bool can_stop = kCanStop && fatal_blocks > 0;
    if (can_stop) {
      at.before_loss = at.before_loss - at.live;
    } else if (kHasPassages) {
      if (times_loss) {
        auto is_before = U32(0U) < smallest_size(k, at.cuts, U32(all_points()));
        at.before_loss = increment_if(is_before, at.before_loss);
      }
      if (times_fixation) {
        auto is_before = largest_size(k, at.cuts, U32(all_points())) < all_points();
        at.before_fixation = increment_if(is_before, at.before_fixation);
      }
    }
    shift(Constant<0>{}, kCanStop ? at.live & moves[0].change : U32(moves[0].change));
    if (can_stop) {
      U32 least = min(at.cuts[0], at.cuts[1] - at.cuts[0]);
      if (fatal_blocks > 2) least = min(least, all_points() - point() - at.cuts[1]);
      at.live = select(least == 0U, U32(0U), at.live);
    }
    shift(Constant<1>{}, kCanStop ? at.live & moves[1].change : U32(moves[1].change));
  }

  // The step is right in the lanes where `nearest` stays at least the margin.
  template <bool kHasPassages, class L>
  FOATA_INLINE void try_step(typename L::U32 word, BlockPosition<L, kCuts>& at,
                             typename L::U32& nearest) const {
    using U32 = typename L::U32;
    take_step<kHasPassages>(
        at, [&](auto move, U32 change) __attribute__((always_inline)) {
          U32 place = (move == 0 ? word >> 16 : word & 0xFFFFU) * moves[move].scale;
          for_each_cut<kCuts, 2>(
              k, [&](auto j) __attribute__((always_inline)) {
                U32 gap = place + moves[move].biases[j] - at.cuts[j];
                nearest = min(nearest, gap);
                // For one lane GCC would turn a selection into a branch, which cannot be predicted.
                if constexpr (L::kWidth == 1) {
                  at.cuts[j] += (gap >> 31) * change;
                } else {
                  at.cuts[j] = select(U32(~0U >> 1) < gap, at.cuts[j] + change, at.cuts[j]);
                }
              });
        });
  }
};

}  // namespace foata
