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

// The uniform of a step's first or second move: a half of the step's word, and further bits from
// `rest`, which is the trailing block of the step's own number.
template <uint32_t kMove, class U32, class U64>
FOATA_INLINE auto uniform_of_move(U32 word, const Words<U64>& rest) {
  U64 top = (widen(word) << 16 * kMove) & uint64_t{0xFFFF0000};
  return open_uniform(top | (rest[2 * kMove] & uint64_t{0xFFFF}), rest[2 * kMove + 1]);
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

struct FewBlocksRule : UpDownRule {
  uint32_t point_bits;  // a point is 2^point_bits
  uint32_t margin;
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
  // With three blocks or two, a step asks no questions: the second cut then repeats the first.
  static constexpr uint32_t kSureCuts = 2;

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

  template <class L>
  struct Position {
    Cuts<L> cuts;
    typename L::U32 live;  // every bit in the lanes that move, and none in the others
  };

  uint64_t workspace_words() const { return 0; }
  constexpr bool is_uneven(uint32_t /*wanted*/) const { return is_neutral || fatal_blocks > 0; }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    uint32_t sum = 0;
    for_each_cut([&](auto j) {
      if (j + 1 < k) sum += context.tables[start_word(j)] << point_bits;
      state.cuts[j] = sum;
    });
    state.points = all_points();
  }

  template <class C, class L>
  FOATA_INLINE void walk(const C& context, State<L>& state, uint64_t time, uint32_t length) const {
    if constexpr (kCuts == kSureCuts) {
      if (!times_passages && fatal_blocks == 0)
        return take_steps<false>(context, state, time, length);
    }
    take_steps<true>(context, state, time, length);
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

  template <uint32_t kNumber>
  using Constant = std::integral_constant<uint32_t, kNumber>;

  // With constant indices the cuts stay in registers.
  template <uint32_t kFirst = 0, class Visit>
  FOATA_INLINE void for_each_cut(Visit visit) const {
    if constexpr (kFirst < kCuts) {
      if (kFirst >= kSureCuts && kFirst + 1 >= k) return;
      visit(Constant<kFirst>{});
      for_each_cut<kFirst + 1>(visit);
    }
  }

  template <class L, class Visit>
  FOATA_INLINE void for_each_size(const Cuts<L>& cuts, typename L::U32 points, Visit visit) const {
    typename L::U32 previous = 0U;
    for_each_cut([&](auto j) __attribute__((always_inline)) {
      if (j != 1 || k > 2) visit(j, cuts[j] - previous);
      previous = cuts[j];
    });
    visit(k - 1, points - previous);
  }

  template <class L>
  FOATA_INLINE auto extremes(const Cuts<L>& cuts, typename L::U32 points) const {
    typename L::U32 least = cuts[0];
    typename L::U32 most = cuts[0];
    for_each_size<L>(
        cuts, points, [&](uint32_t /*block*/, auto size) __attribute__((always_inline)) {
          least = min(least, size);
          most = max(most, size);
        });
    return std::array{least, most};
  }

  // Calls shift(number of the move, what it adds to the cuts past its place) for both moves.
  template <bool kCanStop, class L, class Shift>
  FOATA_INLINE void take_step(Position<L>& at, Shift shift) const {
    using U32 = typename L::U32;
    shift(Constant<0>{}, kCanStop ? at.live & moves[0].change : U32(moves[0].change));
    if (kCanStop && fatal_blocks > 0) {
      U32 least = min(at.cuts[0], at.cuts[1] - at.cuts[0]);
      if (fatal_blocks > 2) least = min(least, all_points() - point() - at.cuts[1]);
      at.live = select(least == 0U, U32(0U), at.live);
    }
    shift(Constant<1>{}, kCanStop ? at.live & moves[1].change : U32(moves[1].change));
  }

  template <bool kCanStop, class L, class Fraction>
  FOATA_INLINE void take_exact_step(const uint32_t* tables, const Fraction& fraction,
                                    Position<L>& at) const {
    auto rest =
        fraction.stream.block(Purpose::trailing_bits, fraction.step_low, fraction.step_high);
    take_step<kCanStop>(
        at, [&](auto move, auto change) __attribute__((always_inline)) {
          auto place = uniform_of_move<move>(fraction.leading, rest) * moves[move].total;
          for_each_cut([&](auto j) __attribute__((always_inline)) {
            const double weight = moves[move].is_up() ? gather_real(tables, min(j(), k - 2)) : 0;
            auto is_before = place < to_real(widen(in_points(at.cuts[j]))) + weight;
            at.cuts[j] = at.cuts[j] + select(word_mask(is_before), change, typename L::U32(0U));
          });
        });
  }

  // Returns whether the leading bits were enough in every lane.
  template <bool kCanStop, class L>
  FOATA_INLINE bool try_step(typename L::U32 word, Position<L>& at) const {
    using U32 = typename L::U32;
    U32 nearest = ~0U;
    take_step<kCanStop>(
        at, [&](auto move, U32 change) __attribute__((always_inline)) {
          U32 place = (move == 0 ? word >> 16 : word & 0xFFFFU) * moves[move].scale;
          for_each_cut([&](auto j) __attribute__((always_inline)) {
            U32 gap = place + moves[move].biases[j] - at.cuts[j];
            nearest = move == 0 && j == 0 ? gap : min(nearest, gap);
            // For one lane GCC would turn a selection into a branch, which cannot be predicted.
            if constexpr (L::kWidth == 1) {
              at.cuts[j] += (gap >> 31) * change;
            } else {
              at.cuts[j] = select(U32(~0U >> 1) < gap, at.cuts[j] + change, at.cuts[j]);
            }
          });
        });
    return L::count(nearest < margin) == 0;
  }

  template <bool kHasPassages, class C, class L>
  FOATA_INLINE void take_steps(const C& context, State<L>& state, uint64_t time,
                               uint32_t length) const {
    using U32 = typename L::U32;
    Position<L> at{state.cuts, select(state.points == all_points(), U32(~0U), U32(0U))};
    U32 before_loss = 0U;
    U32 before_fixation = 0U;
    const auto step = [&](uint32_t /*k*/, const auto& fraction) __attribute__((always_inline)) {
      if (kHasPassages && fatal_blocks > 0) {
        before_loss = before_loss - at.live;
      } else if (kHasPassages && times_passages) {
        auto ends = extremes<L>(at.cuts, all_points());
        before_loss = increment_if(U32(0U) < ends[0], before_loss);
        before_fixation = increment_if(ends[1] < all_points(), before_fixation);
      }
      Position<L> next = at;
      if (__builtin_expect(try_step<kHasPassages>(fraction.leading, next), 1)) {
        for_each_cut([&](auto j) __attribute__((always_inline)) { at.cuts[j] = next.cuts[j]; });
        at.live = next.live;
      } else {
        take_exact_step<kHasPassages>(context.tables, fraction, at);
      }
    };
    for_each_fraction<shape>(context.stream, time, length, step);
    state.cuts = at.cuts;
    state.points = (at.live & point()) + (all_points() - point());
    state.first_loss = state.first_loss + widen(before_loss);
    state.fixation = state.fixation + widen(before_fixation);
  }
};

}  // namespace foata
