// Leaps in continuous time, for a tree or a restaurant: lanes count its points, and a second pass
// builds it only where it is observed.
//
// At size N, points arrive at rate N + theta and leave at rate N. Since the last observation, k of
// them are kept: a departure lowers k with probability k (k - 1 + theta) / (N (N - 1 + theta)). As
// in leaps.hpp, the state has the law of the last one taken down to k points and then up to N.
#pragma once

#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/processes/events.hpp"

namespace foata {

// A chain for events.hpp. The state that it writes is N and then k.
struct Census {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 6;  // N, and the places of the second pass's statistics
  static constexpr uint32_t kStateWords = 2;

  double theta;
  double speed;  // a factor of all rates
  double first_size;
  double first_kept;
  double least_moving;  // with fewer points the process stops

  template <class L>
  struct State {
    RealOf<L> size{};
    RealOf<L> kept{};

    auto members() { return std::tie(size, kept); }
  };

  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void start(const C& /*context*/, State<L>& state) const {
    state = {first_size, first_kept};
  }

  template <class L>
  FOATA_INLINE RealOf<L> size(const State<L>& state) const {
    return state.size;
  }
  template <class L>
  FOATA_INLINE RealOf<L> rate(const State<L>& state) const {
    return select(state.size < least_moving, 0.0, mul_add(state.size, 2 * speed, theta * speed));
  }

  // An event has a uniform weight below 2N + theta. Below N it is a departure.
  template <class L>
  FOATA_INLINE RealOf<L> weight_of(const State<L>& state, const Event<L>& event) const {
    return open_uniform(event.fraction >> 32, event.fraction) * (state.size * 2.0 + theta);
  }
  template <class L>
  FOATA_INLINE auto takes_kept(const State<L>& state, RealOf<L> weight) const {
    return weight * (state.size + (theta - 1)) <= state.kept * (state.kept + (theta - 1));
  }

  template <class C, class L>
  FOATA_INLINE void jump(const C& /*context*/, State<L>& state, const Event<L>& event) const {
    using Real = RealOf<L>;
    Real weight = weight_of(state, event);
    auto departs = both(weight < state.size, event.happens);
    Real kept = select(both(departs, takes_kept(state, weight)), state.kept - 1.0, state.kept);
    state.size =
        select(event.happens, state.size + select(departs, Real(-1.0), Real(1.0)), state.size);
    state.kept = min(max(kept, 0.0), state.size);
  }

  template <class L>
  FOATA_INLINE void pass_stop(State<L>& state) const {
    state.kept = state.size;
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, kValues> measure(const C& /*context*/, const State<L>& state,
                                                        uint32_t /*wanted*/) const {
    return {to_integer(state.size)};
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    L::store_in_object(context, first, low(to_integer(state.size)));
    L::store_in_object(context, first + 1, low(to_integer(state.kept)));
  }
};

// The same trajectories, when they are too few to fill the lanes.
struct LoneCensus : Census {
  static constexpr Shape kShape = Shape::scratch;

  // As a rule the fraction's top bit tells which way the size goes. The next event then waits for
  // no comparison, and the only branches are seldom taken.
  template <class C, class L>
  FOATA_INLINE void jump(const C& context, State<L>& state, const Event<L>& event) const {
    const double weight = weight_of(state, event);
    const double change = real_from_bits(kBitsOfOne | (~event.fraction >> 63 << 63));
    if ((weight - state.size) * change <= 0 || takes_kept(state, weight) || state.size < 2)
        [[unlikely]] {
      return Census::jump(context, state, event);
    }
    state.size += change;
  }
};

// The fractions that take the state down from `size` points, and up from so many.
constexpr uint64_t fraction_down(uint32_t observation, uint32_t size) {
  return uint64_t{2 * observation} << 32 | ~size;
}
constexpr uint64_t fraction_up(uint32_t observation, uint32_t size) {
  return uint64_t{2 * observation + 1} << 32 | size;
}

// The second pass. Its chain is one for events.hpp that also has:
//
//   leave(context, state, leaver)   the leaver counts from 1
//   draw_arrival(size, fraction)    an array of choices
//   arrive(context, state, choices)
template <class Chain>
struct Rebuild {
  static constexpr Shape kShape = Shape::scratch;
  static constexpr uint32_t kValues = Chain::kValues;
  static constexpr bool kNeedsZeros = false;
  static_assert(kValues == Census::kValues);

  Chain chain;
  uint32_t observations;
  ProcessWatch watch;  // never a path: the last state takes the place of the census

  template <class L>
  struct State {
    typename Chain::template State<typename L::Single> chain{};
    bool is_cut_short = false;
  };

  // A granule of steps stands for each observation, so that a launch may end after any.
  uint64_t steps() const { return uint64_t{observations + (observations == 0)} * kStepGranule; }
  uint64_t workspace_words() const { return chain.workspace_words(); }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_cut_short;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) chain.start(context, state.chain);
    for (uint32_t k = low(begin / kStepGranule); k < end / kStepGranule; ++k) {
      const uint64_t census = observations == 0 ? 0 : widen(k + 1) * Census::kStateWords;
      const uint32_t size = context.object[census];
      state.is_cut_short = size == kUnreachedWord;
      if (state.is_cut_short) return;
      leap(context, state.chain, k, context.object[census + 1], size);
      if (watch.courses.followed != 0) {
        watch.courses.record(context, k, k + 1, chain.measure(context, state.chain, watch.wanted));
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& context, const State<L>& state) const {
    Values<uint64_t, kValues> values{};
    if (state.is_cut_short) {
      FOATA_UNROLL
      for (uint64_t& value : values) value = kUnfinished;
      for (uint32_t word = 0; word < watch.state_words; ++word) {
        context.object[word] = kUnreachedWord;
      }
      return values;
    }
    if (watch.state_words > 0) chain.write(context, state.chain, 0);
    return chain.measure(context, state.chain, watch.wanted);
  }

 private:
  template <class C, class S>
  FOATA_INLINE void leap(const C& context, S& state, uint32_t observation, uint32_t kept,
                         uint32_t size) const {
    const auto before = static_cast<uint32_t>(chain.size(state));
    for_each_drawn_step(
        context.stream, fraction_down(observation, before), before - kept,
        [](auto number, auto fraction) {
          return std::array{fraction.take_below(number ^ ~0U) + 1U};
        },
        [&](uint32_t /*number*/, auto leaver) { chain.leave(context, state, leaver[0]); });
    for_each_drawn_step(
        context.stream, fraction_up(observation, kept), size - kept,
        [&](auto points, auto fraction) { return chain.draw_arrival(points, fraction); },
        [&](uint32_t /*points*/, auto choices) { chain.arrive(context, state, choices); });
  }
};

}  // namespace foata
