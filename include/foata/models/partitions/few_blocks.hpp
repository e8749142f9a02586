// The up-down chain on a few blocks, in registers; and the three masses around a branch point.
//
// A move lays the weights of the blocks end to end, and changes the block in which U times their
// total falls. The state is the cuts between the blocks: those past that place shift by a point.
// Sixteen bits of U place it among the cuts in all but about one move in 5,000, whatever n is, so a
// step takes one word.
#pragma once

#include <tuple>

#include "foata/core/draw_source.hpp"
#include "foata/models/chains/lazy_fraction.hpp"
#include "foata/models/partitions/up_down.hpp"

namespace foata {

inline constexpr uint32_t kFewBlocks = 8;

// The leading 16 bits of a step's first or second move.
template <uint32_t kMove, class U32>
FOATA_INLINE U32 leading_half(U32 word) {
  return kMove == 0 ? word >> 16 : word & 0xFFFFU;
}

// The whole uniform of that move. Its other bits come from the trailing block of the step's number.
template <uint32_t kMove, class S, class U32>
FOATA_INLINE auto uniform_of_move(const S& stream, U32 word, uint32_t step_low,
                                  uint32_t step_high) {
  auto rest = stream.block(Purpose::trailing_bits, step_low, step_high);
  return open_uniform(widen(leading_half<kMove>(word) << 16) | (rest[2 * kMove] & uint64_t{0xFFFF}),
                      rest[2 * kMove + 1]);
}

// In fixed point, with all places below 2^31.
struct BlockMove {
  double total;     // of the weights, in points
  uint32_t change;  // one point, or minus one
  uint32_t scale;   // the place is about this times the leading bits
  // Its gap from cut j, with biases[j] added, is negative if it is surely before the cut, and at
  // least `margin` if it is surely past it.
  uint32_t margin;
  std::array<uint32_t, kFewBlocks - 1> biases;

  constexpr bool is_up() const { return change >> 31 == 0; }
};

struct FewBlocksRule : UpDownRule {
  uint32_t point_bits;  // a point is 2^point_bits
  std::array<BlockMove, 2> moves;
  // For three masses, in the order down-up: the chain stops when a down-move empties one of the
  // first so many blocks.
  uint32_t fatal_blocks;
  bool times_passages;
};

template <uint32_t kMostBlocks, Shape shape>
struct FewBlocks : FewBlocksRule {
  static constexpr Shape kShape = shape;
  static constexpr uint32_t kCuts = kMostBlocks - 1;

  template <class L>
  using Cuts = std::array<typename L::U32, kCuts>;

  template <class L>
  struct State {
    Cuts<L> cuts{};
    typename L::U32 points{};  // one less once the chain has stopped
    // The steps that began before each passage.
    typename L::U64 first_loss{};
    typename L::U64 fixation{};

    auto members() { return std::tie(cuts, points, first_loss, fixation); }
  };

  uint64_t workspace_words() const { return 0; }
  constexpr bool is_uneven(uint32_t /*wanted*/) const { return is_neutral || fatal_blocks > 0; }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    uint32_t sum = 0;
    for_each_cut(
        [&](uint32_t j) { state.cuts[j] = sum += context.tables[start_word(j)] << point_bits; });
    state.points = all_points();
  }

  template <class C, class L>
  FOATA_INLINE void walk(const C& context, State<L>& state, uint64_t time, uint32_t length) const {
    using U32 = typename L::U32;
    Cuts<L> cuts = state.cuts;
    U32 live = select(state.points == all_points(), U32(~0U), U32(0U));
    U32 before_loss = 0U;
    U32 before_fixation = 0U;
    const auto step = [&](uint32_t /*k*/, const auto& fraction) __attribute__((always_inline)) {
      if (times_passages) {
        const auto [least, most] = extremes<L>(cuts, all_points());
        before_loss = increment_if(U32(0U) < least, before_loss);
        before_fixation = increment_if(most < all_points(), before_fixation);
      }
      move<0, L>(context.tables, fraction, live, cuts);
      if (fatal_blocks > 0) {
        U32 least = min(cuts[0], cuts[1] - cuts[0]);
        if (fatal_blocks > 2) least = min(least, all_points() - point() - cuts[1]);
        before_loss = before_loss - live;
        live = select(least == 0U, U32(0U), live);
      }
      move<1, L>(context.tables, fraction, live, cuts);
    };
    for_each_fraction<shape>(context.stream, time, length, step);
    state.cuts = cuts;
    state.points = (live & point()) + (all_points() - point());
    state.first_loss = state.first_loss + widen(before_loss);
    state.fixation = state.fixation + widen(before_fixation);
  }

  template <class L>
  FOATA_INLINE typename L::Mask is_over(const State<L>& state, uint32_t wanted) const {
    if (!is_neutral) return state.points < all_points();
    const auto [least, most] = extremes<L>(state.cuts, state.points);
    return wants_only_first_loss(wanted) ? least == 0U : most == all_points();
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    BlockCensus<L> census;
    for_each_size<L>(state.cuts, state.points,
                     [&](uint32_t block, auto size) { census.add(block, in_points(size)); });
    auto lacks_loss = is_neutral ? typename L::U32(0U) < extremes<L>(state.cuts, state.points)[0]
                                 : state.points == all_points();
    return census.values(lacks_loss, state.first_loss, state.fixation);
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_size<L>(state.cuts, state.points, [&](uint32_t block, auto size) {
      L::store_in_object(context, first + block, in_points(size));
    });
  }

 private:
  constexpr uint32_t point() const { return 1U << point_bits; }
  constexpr uint32_t all_points() const { return n << point_bits; }
  template <class U32>
  FOATA_INLINE U32 in_points(U32 place) const {
    return place >> static_cast<int>(point_bits);
  }

  // Unrolled, so that the cuts stay in registers.
  template <class Visit>
  FOATA_INLINE void for_each_cut(Visit visit) const {
    FOATA_UNROLL
    for (uint32_t j = 0; j < kCuts; ++j) {
      if (j == 0 || j + 1 < k) visit(j);
    }
  }

  template <class L, class Visit>
  FOATA_INLINE void for_each_size(const Cuts<L>& cuts, typename L::U32 points, Visit visit) const {
    typename L::U32 previous = 0U;
    for_each_cut([&](uint32_t j) {
      visit(j, cuts[j] - previous);
      previous = cuts[j];
    });
    visit(k - 1, points - previous);
  }

  template <class L>
  FOATA_INLINE auto extremes(const Cuts<L>& cuts, typename L::U32 points) const {
    std::array<typename L::U32, 2> ends{cuts[0], cuts[0]};
    for_each_size<L>(cuts, points, [&](uint32_t /*block*/, auto size) {
      ends = {min(ends[0], size), max(ends[1], size)};
    });
    return ends;
  }

  // `live` has every bit in the lanes that move, and none in the others.
  template <uint32_t kMove, class L, class Fraction>
  FOATA_INLINE void move(const uint32_t* tables, const Fraction& fraction, typename L::U32 live,
                         Cuts<L>& cuts) const {
    using U32 = typename L::U32;
    const BlockMove& own = moves[kMove];
    U32 place = leading_half<kMove>(fraction.leading) * own.scale;
    U32 change = live & own.change;
    const auto gap = [&](uint32_t j) { return place + own.biases[j] - cuts[j]; };
    U32 nearest = gap(0);
    for_each_cut([&](uint32_t j) { nearest = min(nearest, gap(j)); });

    if (__builtin_expect(L::count(nearest < own.margin) > 0, 0)) {
      auto exact = uniform_of_move<kMove>(fraction.stream, fraction.leading, fraction.step_low,
                                          fraction.step_high) *
                   own.total;
      for_each_cut([&](uint32_t j) {
        auto bound =
            to_real(widen(in_points(cuts[j]))) + (own.is_up() ? gather_real(tables, j) : 0);
        cuts[j] = select(word_mask(exact < bound), cuts[j] + change, cuts[j]);
      });
      return;
    }
    for_each_cut([&](uint32_t j) {
      // For one lane GCC would turn a selection into a branch, which cannot be predicted.
      if constexpr (L::kWidth == 1) {
        cuts[j] += (gap(j) >> 31) * change;
      } else {
        cuts[j] = select(U32(~0U >> 1) < gap(j), cuts[j] + change, cuts[j]);
      }
    });
  }
};

}  // namespace foata
