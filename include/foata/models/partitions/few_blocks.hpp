// The up-down chain on a few blocks, step by step; and the three masses around a branch point.
//
// The leading bits of its draws decide nearly every step. So the lanes estimate a tile of steps
// from those alone, and one that came close to a boundary takes the tile again, exactly.
//
// The steps are those of two_moves.hpp or pair_steps.hpp, which have:
//
//   kCuts, kStepsPerWord
//   estimate<kHasPassages>(at, steps)   steps(visit) gives `visit` a word for each step, whose top
//                                       bits are the step's own. Returns the lanes in doubt.
//   step(context, time, word, at)       exactly, on a single lane
#pragma once

#include "foata/core/draw_source.hpp"
#include "foata/core/lane_access.hpp"
#include "foata/models/chains/lazy_fraction.hpp"
#include "foata/models/partitions/block_cuts.hpp"
#include "foata/models/partitions/up_down.hpp"

namespace foata {

struct FewBlocksRule : UpDownRule {
  uint32_t point_bits;  // a point is 2^point_bits
  // For three masses, in the order down-up: the chain stops when a down-move empties one of the
  // first so many blocks.
  uint32_t fatal_blocks;
  bool ends_early;  // whether many trajectories are over long before the last step

  constexpr bool is_uneven(uint32_t /*wanted*/) const { return ends_early; }
  constexpr bool has_passages() const { return times_loss || times_fixation || fatal_blocks > 0; }
  constexpr uint32_t point() const { return 1U << point_bits; }
  constexpr uint32_t all_points() const { return n << point_bits; }
  template <class U32>
  FOATA_INLINE U32 in_points(U32 place) const {
    return place >> static_cast<int>(point_bits);
  }
};

// There are at least two cuts: with two blocks, the second repeats the first.
template <class L, uint32_t kCuts>
struct BlockPosition {
  std::array<typename L::U32, kCuts> cuts;
  typename L::U32 live;  // every bit in the lanes that move, and none in the others
  // The steps that began before each passage.
  typename L::U32 before_loss;
  typename L::U32 before_fixation;

  auto members() { return std::tie(cuts, live, before_loss, before_fixation); }
};

// Out of line, the steps have the registers to themselves. Returns the lanes in doubt.
template <bool kHasPassages, class L, class Steps, std::size_t kTile>
FOATA_OUT_OF_LINE typename L::Mask estimate_tile(const Steps& steps,
                                                 const std::array<typename L::U32, kTile>& words,
                                                 uint32_t from, uint32_t to,
                                                 BlockPosition<L, Steps::kCuts>& position) {
  auto at = position;
  auto doubts = steps.template estimate<kHasPassages>(
      at, [&](auto visit) __attribute__((always_inline)) {
        for_each_in_tile<L, kTile>(
            from, to, [&](uint32_t step) __attribute__((always_inline)) { visit(words[step]); });
      });
  position = at;
  return doubts;
}

// The steps from `time` on, for lanes that share a sample or for a single one.
template <class Steps, class C, class Position>
FOATA_OUT_OF_LINE Position after_exact_steps(const Steps& steps, const C& context, Position from,
                                             uint64_t time, uint32_t length) {
  constexpr uint32_t kSteps = Steps::kStepsPerWord;
  Position at = from;
  const uint64_t end = time + length;
  for_each_fraction<Shape::scratch>(
      context.stream, time / kSteps, divide_up(low(time) % kSteps + length, kSteps),
      [&](uint32_t /*k*/, const auto& fraction) __attribute__((always_inline)) {
        do {
          steps.step(context, time, fraction.leading << low(time) % kSteps * 16, at);
        } while (++time % kSteps != 0 && time < end);
      });
  return at;
}

template <class Steps, Shape shape>
struct FewBlocks : Steps {
  static constexpr Shape kShape = shape;
  using Steps::k;
  using Steps::kCuts;

  template <class L>
  struct State {
    std::array<typename L::U32, kCuts> cuts{};
    typename L::U32 points{};  // one less once the chain has stopped
    typename L::U64 first_loss{};
    typename L::U64 fixation{};

    auto members() { return std::tie(cuts, points, first_loss, fixation); }
  };

  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    uint32_t sum = 0;
    for_each_cut<kCuts, 2>(k, [&](auto j) {
      if (j + 1 < k) sum += context.tables[this->start_word(j)] << this->point_bits;
      state.cuts[j] = sum;
    });
    state.points = this->all_points();
  }

  template <class C, class L>
  FOATA_INLINE void walk(const C& context, State<L>& state, uint64_t time, uint32_t length) const {
    using U32 = typename L::U32;
    BlockPosition<L, kCuts> at{
        state.cuts, select(state.points == this->all_points(), U32(~0U), U32(0U)), 0U, 0U};
    if constexpr (shape == Shape::lanes) {
      walk_by_tiles(context, at, time, length);
    } else {
      at = after_exact_steps<Steps>(*this, context, at, time, length);
    }
    state.cuts = at.cuts;
    state.points = (at.live & this->point()) + (this->all_points() - this->point());
    state.first_loss = state.first_loss + widen(at.before_loss);
    state.fixation = state.fixation + widen(at.before_fixation);
  }

  template <class L>
  FOATA_INLINE typename L::Mask is_over(const State<L>& state, uint32_t wanted) const {
    if (!this->is_neutral) return state.points < this->all_points();
    if (this->wants_only_first_loss(wanted))
      return smallest_size(k, state.cuts, state.points) == 0U;
    return largest_size(k, state.cuts, state.points) == state.points;
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    BlockCensus<L> census;
    for_each_size(k, state.cuts, state.points,
                  [&](uint32_t block, auto size) { census.add(block, this->in_points(size)); });
    auto lacks_loss = this->is_neutral
                          ? typename L::U32(0U) < smallest_size(k, state.cuts, state.points)
                          : state.points == this->all_points();
    return census.values(lacks_loss, state.first_loss, state.fixation);
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_size(k, state.cuts, state.points, [&](uint32_t block, auto size) {
      L::store_in_object(context, first + block, this->in_points(size));
    });
  }

 private:
  template <class C, class L>
  FOATA_INLINE void walk_by_tiles(const C& context, BlockPosition<L, kCuts>& at, uint64_t time,
                                  uint32_t length) const {
    constexpr uint32_t kSteps = Steps::kStepsPerWord;
    constexpr uint32_t kBlock = 4 * kSteps;
    constexpr uint32_t kTile = L::kWidth == 1 ? kBlock : 16;
    // Steps that share a word are never coupled.
    auto stream = kSteps > 1 ? context.stream.uncoupled() : context.stream;
    const uint32_t block_high = high(time / kBlock);
    FOATA_NO_UNROLL
    for (const uint64_t end = time + length; time < end;) {
      const uint32_t from = low(time) % kTile;
      const uint32_t to = min(kTile, from + low(end - time));
      std::array<typename L::U32, kTile> words;
      for_each_in_tile<L, kTile / kBlock>(
          from / kBlock, (to - 1) / kBlock + 1, [&](uint32_t row) __attribute__((always_inline)) {
            auto four =
                stream.block(Purpose::leading_bits, low((time - from) / kBlock) + row, block_high);
            FOATA_UNROLL
            for (uint32_t step = 0; step < kBlock; ++step) {
              words[row * kBlock + step] = low(four[step / kSteps])
                                           << static_cast<int>(step % kSteps * 16);
            }
          });
      auto before = at;
      auto doubts = this->has_passages()
                        ? estimate_tile<true, L, Steps>(*this, words, from, to, at)
                        : estimate_tile<false, L, Steps>(*this, words, from, to, at);
      if (__builtin_expect(L::count(doubts) > 0, 0)) {
        using Single = BlockPosition<typename L::Single, kCuts>;
        for_each_lane(doubts, [&](uint32_t lane) {
          change_lane<Single>(at, lane, [&](Single& single) {
            change_lane<Single>(before, lane, [&](const Single& start) { single = start; });
            single = after_exact_steps<Steps>(*this, context_of_lane(context, lane), single, time,
                                              to - from);
          });
        });
      }
      time += to - from;
    }
  }
};

}  // namespace foata
