// Any number of steps of a down-up chain on n points at once, exactly, in O(n).
//
// A step is a uniform departure D and then an arrival U. For trees, restaurants and blocks, an
// arrival and then a departure is a mixture of D U and doing nothing. So m steps have the law of
// departures down to k points and then arrivals, where k is at step m of a chain that starts from n
// and falls with probability k (k - 1 + theta) / (n (n - 1 + theta)). For trees theta is -1/2.
//
// A leap takes the chain from one observation to the next. To process.hpp it is 2 (n - 1) steps,
// here called moves: a departure from each size, and an arrival at each, if the leap gets there.
#pragma once

#include "foata/core/elementary.hpp"
#include "foata/core/sampler.hpp"
#include "foata/models/chains/schedule.hpp"
#include "foata/models/partitions/drawn_steps.hpp"

namespace foata {

struct LeapRule {
  uint32_t n;
  double theta;
  Schedule schedule;    // in steps of the chain
  uint32_t fewest = 1;  // points that are kept; 0 if the first arrival too has a choice
  // If a step is U and then D, n + 1 takes the place of n in that probability.
  bool is_up_first = false;

  constexpr uint32_t departures() const { return n - fewest; }
  constexpr uint32_t moves_each() const { return 2 * departures(); }
  constexpr Schedule in_moves() const {
    const uint64_t leaps = schedule.observations + (schedule.observations == 0);
    return {.steps = leaps * moves_each(), .observations = schedule.observations};
  }
  constexpr uint64_t steps_of(uint32_t leap) const {
    if (schedule.observations == 0) return schedule.steps;
    return schedule.observation_time(leap) - (leap == 0 ? 0 : schedule.observation_time(leap - 1));
  }

  // Before the departure from that size.
  template <class Size, class Real>
  FOATA_INLINE Real idle_steps(Size size, Real uniform) const {
    constexpr double kNever = 0x1p50;
    static_assert(kNever > kMaxSteps);
    const double all = n + is_up_first;
    Size chance = size * (size - 1.0 + theta) * (1 / (all * (all - 1 + theta)));
    chance = min(max(chance, 0x1p-1000), 1 - 0x1p-53);
    return floor(min(log(uniform) / log1p(-chance), min(all - size, 1.0) * kNever));
  }

  // Who leaves next, counted from 1, and the low and high words of the idle steps before that.
  template <class U32, class U64>
  FOATA_INLINE std::array<U32, 3> draw_departure(U32 kept, Fraction<U64> fraction) const {
    U32 leaver = fraction.take_below(kept) + 1U;
    auto idle = to_integer(idle_steps(to_real(widen(kept)), fraction.real()));
    return {leaver, low(idle), high(idle)};
  }
};

// Beside what process.hpp asks for, the chain has:
//
//   descend(context, state, departures)   calls departures(wait, leave), which for each size in
//                                         turn calls wait(size, steps) and then leave(size, leaver)
//   draw_arrival(size, fraction)          an array of choices
//   arrive(context, state, size, choices)
template <class Chain>
struct Leaps {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = Chain::kValues;

  Chain chain;
  LeapRule rule;

  template <class L>
  struct State {
    typename Chain::template State<L> chain{};
    uint64_t steps_left = 0;
    uint32_t kept = 0;
  };

  uint64_t workspace_words() const { return chain.workspace_words(); }

  template <class C, class S>
  FOATA_INLINE void start(const C& context, S& state) const {
    chain.start(context, state.chain);
  }

  template <class C, class S>
  FOATA_INLINE void walk(const C& context, S& state, uint64_t time, uint32_t length) const {
    const uint32_t from = low(time % rule.moves_each());
    const uint32_t to = from + length;
    const uint64_t origin = time - from;
    if (from == 0) {
      state.steps_left = rule.steps_of(low(time / rule.moves_each()));
      state.kept = rule.n;
    }
    const uint32_t turn = rule.departures();
    if (from < turn) {
      descend(context, state, time, low(min(widen(min(to, turn) - from), state.steps_left)));
    }
    const uint32_t first = min(max(from, turn + state.kept - rule.fewest), to);
    const uint32_t move_of_size_zero = low(origin) + turn - rule.fewest;
    for_each_drawn_step(
        context.stream, origin + first, to - first,
        [&](auto move, auto fraction) {
          return chain.draw_arrival(move - move_of_size_zero, fraction);
        },
        [&](uint32_t move, auto choices) {
          chain.arrive(context, state.chain, move - move_of_size_zero, choices);
        });
  }

  template <class C, class S>
  FOATA_INLINE auto measure(const C& context, const S& state, uint32_t wanted) const {
    return chain.measure(context, state.chain, wanted);
  }

  template <class C, class S>
  FOATA_INLINE void write(const C& context, const S& state, uint64_t first) const {
    chain.write(context, state.chain, first);
  }

 private:
  template <class C, class S>
  FOATA_INLINE void descend(const C& context, S& state, uint64_t time, uint32_t length) const {
    const uint32_t move_of_size_zero = low(time) + state.kept;
    chain.descend(context, state.chain, [&](auto wait, auto leave) {
      for_each_drawn_step(
          context.stream, time, length,
          [&](auto move, auto fraction) {
            return rule.draw_departure(move_of_size_zero - move, fraction);
          },
          [&](uint32_t /*move*/, auto departure) {
            if (state.steps_left == 0) return;
            const uint64_t idle = min(widen(departure[2]) << 32 | departure[1], state.steps_left);
            wait(state.kept, idle);
            state.steps_left -= idle;
            if (state.steps_left == 0) return;
            --state.steps_left;
            leave(state.kept--, departure[0]);
          });
    });
  }
};

}  // namespace foata
