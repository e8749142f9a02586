// The leaps of leaps.hpp for the up-down chain on a few blocks, with a trajectory on each lane.
//
// With weights 0 an arrival copies a point that was kept, so a block is empty just when it has no
// kept point. The passage times are therefore those of the departures, and as exact as the states.
#pragma once

#include "foata/models/partitions/block_cuts.hpp"
#include "foata/models/partitions/leaps.hpp"
#include "foata/models/partitions/up_down.hpp"

namespace foata {

struct FewBlocksLeaps : UpDownRule {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kCuts = kFewBlocks - 1;

  LeapRule rule;

  template <class L>
  struct State {
    std::array<RealOf<L>, kCuts> cuts{};
    RealOf<L> points{};
    RealOf<L> steps_left{};
    // The steps that began before each passage.
    RealOf<L> first_loss{};
    RealOf<L> fixation{};
  };

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    double sum = 0;
    for_each_cut<kCuts>(k, [&](auto j) { state.cuts[j] = sum += context.tables[start_word(j)]; });
    state.points = static_cast<double>(n);
  }

  template <class C, class L>
  FOATA_INLINE void walk(const C& context, State<L>& state, uint64_t time, uint32_t length) const {
    const uint64_t origin = time - time % rule.moves_each();
    const uint64_t turn = origin + rule.departures();
    const uint64_t end = time + length;
    if (time == origin) {
      state.steps_left = static_cast<double>(rule.steps_of(low(time / rule.moves_each())));
    }
    for (; time < min(turn, end) && any_lane(state.steps_left > 0.0);) {
      time = take_moves(
          context.stream, time,
          min(turn, end), [&](uint64_t move, auto fraction) __attribute__((always_inline)) {
            depart(state, n - low(move - origin), fraction);
          });
    }
    if (is_neutral) fill_if_fixed(state);
    const uint32_t fewest = lane_of(L::least(low(to_integer(state.points))), 0);
    for (time = max(time, turn + fewest - rule.fewest); time < end;) {
      time = take_moves(
          context.stream, time,
          end, [&](uint64_t move, auto fraction) __attribute__((always_inline)) {
            arrive(context.tables, state, low(move - turn) + rule.fewest, fraction.real());
          });
    }
  }

  template <class L>
  FOATA_INLINE typename L::Mask is_over(const State<L>& state, uint32_t wanted) const {
    if (is_neutral && wants_only_first_loss(wanted)) {
      return word_mask(smallest_size(k, state.cuts, state.points) == 0.0);
    }
    return word_mask(largest_size(k, state.cuts, state.points) == (is_neutral ? n : kInfinity));
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    BlockCensus<L> census;
    for_each_size(k, state.cuts, state.points,
                  [&](uint32_t block, auto size) { census.add(block, low(to_integer(size))); });
    return census.values(word_mask(smallest_size(k, state.cuts, state.points) > 0.0),
                         to_integer(state.first_loss), to_integer(state.fixation));
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_size(k, state.cuts, state.points, [&](uint32_t block, auto size) {
      L::store_in_object(context, first + block, low(to_integer(size)));
    });
  }

 private:
  // Calls take(move, its fraction) up to the end of a block of the stream. Returns the next move.
  template <class S, class Take>
  static FOATA_INLINE uint64_t take_moves(const S& stream, uint64_t first, uint64_t end,
                                          Take take) {
    using L = typename S::Lanes;
    const uint64_t start = first - first % 4;
    const uint32_t to = low(min(end - start, uint64_t{4}));
    auto leading = stream.block(Purpose::leading_bits, low(first / 4), high(first / 4));
    auto trailing = stream.block(Purpose::trailing_bits, low(first / 4), high(first / 4));
    for_each_in_tile<L, 4>(
        low(first) % 4, to, [&](uint32_t word) __attribute__((always_inline)) {
          take(start + word, Fraction<typename L::U64>{leading[word], trailing[word]});
        });
    return start + to;
  }

  // The lanes that have steps left are all at this size.
  template <class L>
  FOATA_INLINE void depart(State<L>& state, uint32_t size,
                           Fraction<typename L::U64> fraction) const {
    using Real = RealOf<L>;
    Real leaver = to_real(widen(fraction.take_below(size)));
    Real steps = rule.idle_steps(static_cast<double>(size), fraction.real()) + 1.0;
    auto leaves = steps <= state.steps_left;
    steps = min(steps, state.steps_left);
    state.steps_left = state.steps_left - steps;
    if (times_loss) {
      auto is_before = smallest_size(k, state.cuts, state.points) > 0.0;
      state.first_loss = add_where(is_before, state.first_loss, steps);
    }
    if (times_fixation) {
      auto is_before = largest_size(k, state.cuts, state.points) < state.points;
      state.fixation = add_where(is_before, state.fixation, steps);
    }
    Real change = select(leaves, Real(-1.0), Real(0.0));
    state.points = state.points + change;
    for_each_cut<kCuts>(
        k, [&](auto j) __attribute__((always_inline)) {
          state.cuts[j] = add_where(leaver < state.cuts[j], state.cuts[j], change);
        });
  }

  template <class L>
  FOATA_INLINE void arrive(const uint32_t* tables, State<L>& state, double size,
                           RealOf<L> uniform) const {
    using Real = RealOf<L>;
    Real place = uniform * (size + rule.theta);
    Real change = select(state.points == size, Real(1.0), Real(0.0));
    state.points = state.points + change;
    for_each_cut<kCuts>(
        k, [&](auto j) __attribute__((always_inline)) {
          auto is_before = place < state.cuts[j] + gather_real(tables, j());
          state.cuts[j] = add_where(is_before, state.cuts[j], change);
        });
  }

  // The arrivals at a single block need no draws.
  template <class L>
  FOATA_INLINE void fill_if_fixed(State<L>& state) const {
    auto is_fixed = largest_size(k, state.cuts, state.points) == state.points;
    if (!any_lane(is_fixed)) return;
    const double all = n;
    for_each_cut<kCuts>(k, [&](auto j) {
      state.cuts[j] = select(is_fixed, min(state.cuts[j], 1.0) * all, state.cuts[j]);
    });
    state.points = select(is_fixed, all, state.points);
    state.steps_left = select(is_fixed, 0.0, state.steps_left);
  }
};

}  // namespace foata
