// The sampler of every process that goes step by step: courses, paths, final states and early ends.
//
// A model supplies a `Chain`, which moves one trajectory on each lane:
//
//   kShape                        lanes or scratch
//   kValues                       the number of its statistics
//   State<L>                      in the scratch shape L is a single lane
//   workspace_words()             in the scratch shape
//   start(context, state)
//   step(context, state, time)    from `time` to `time + 1`; or, to share work between steps,
//   walk(context, state, time, length)
//                                 the steps from `time` to `time + length`, which lie within one
//                                 granule. Its draws must not depend on how time is cut up.
//   measure(context, state, wanted) -> Values
//                                 the statistics now. `wanted` has a bit for each one that is read.
//                                 A passage time is kUnfinished until it has come.
//   write(context, state, first)  stores the state in the object, from word `first` on
//   is_over(state, wanted)        optional: the lanes whose wanted statistics can no longer change.
//                                 Every bit of `wanted` is set if the state itself is wanted.
//   is_uneven(wanted)             optional: whether trajectories are over at very different times.
//                                 The unfinished ones are then packed together, for which a state
//                                 in the lanes shape needs `members()`: a std::tie of its values.
#pragma once

#include <tuple>

#include "foata/models/chains/schedule.hpp"
#include "foata/models/processes/courses.hpp"

namespace foata {

template <class Chain>
struct Process {
  static constexpr Shape kShape = Chain::kShape;
  static constexpr uint32_t kValues = Chain::kValues;

  Chain chain;
  Schedule schedule;
  ProcessWatch watch;

  // The lanes that walk.
  template <class L>
  using Walkers = std::conditional_t<kShape == Shape::lanes, L, typename L::Single>;

  template <class L>
  struct State {
    typename Chain::template State<Walkers<L>> chain{};
    // The start is the first stop, and each observation a further one.
    uint32_t stops = 0;
    bool is_over = false;

    auto members() { return std::tie(chain); }
  };

  // A process of no steps must still start.
  uint64_t steps() const { return schedule.steps + (schedule.steps == 0); }
  uint64_t workspace_words() const {
    if constexpr (kShape == Shape::scratch) return chain.workspace_words();
    return 0;
  }

  bool is_uneven() const requires requires(const Chain model) { model.is_uneven(0U); }
  { return chain.is_uneven(watched()); }

  template <class C, class L>
  FOATA_INLINE auto over_lanes(const C& /*context*/, const State<L>& state) const {
    return chain.is_over(state.chain, watched());
  }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_over;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) chain.start(context, state.chain);
    end = min(end, schedule.steps);
    uint64_t next_stop = time_of_stop(state.stops);
    for (uint64_t time = begin; time < end && !state.is_over;) {
      if (time == next_stop) {
        if (watch.path) chain.write(context, state.chain, widen(state.stops) * watch.state_words);
        if (watch.courses.followed != 0 && time > 0) {
          watch.courses.record(context, state.stops - 1, state.stops,
                               chain.measure(context, state.chain, watch.wanted));
        }
        next_stop = time_of_stop(++state.stops);
      }
      uint64_t stop = min(min(end, next_stop), (time | (kStepGranule - 1)) + 1);
      // Looking at growing intervals costs little, and wastes at most a fifth of the steps.
      if constexpr (kCanEnd<L>) stop = min(stop, ((time + time / 4) | 15) + 1);
      if constexpr (requires { chain.step(context, state.chain, time); }) {
        FOATA_NO_UNROLL
        for (; time < stop; ++time) chain.step(context, state.chain, time);
      } else {
        chain.walk(context, state.chain, time, low(stop - time));
        time = stop;
      }
      if constexpr (kCanEnd<L>) {
        auto has_sample = Walkers<L>::lane() < context.samples;
        state.is_over =
            Walkers<L>::count(both(over_lanes(context, state), has_sample)) == context.samples;
      }
    }
  }

  // The last state stands for all the stops that are left.
  template <class C, class L>
  FOATA_INLINE auto finish(const C& context, const State<L>& state) const {
    const uint32_t last = watch.path ? schedule.observations : 0;
    for (uint32_t stop = min(state.stops, last); watch.state_words > 0 && stop <= last; ++stop) {
      chain.write(context, state.chain, widen(stop) * watch.state_words);
    }
    auto values = chain.measure(context, state.chain, watch.wanted);
    if (watch.courses.followed != 0) {
      watch.courses.record(context, state.stops - 1, schedule.observations, values);
    }
    return values;
  }

 private:
  template <class L>
  static constexpr bool kCanEnd = requires(const Chain model, const State<L> state) {
    model.is_over(state.chain, 0U);
  };

  FOATA_INLINE uint64_t time_of_stop(uint32_t stop) const {
    if (schedule.observations == 0) return schedule.steps;
    return stop == 0 ? 0 : schedule.observation_time(stop - 1);
  }

  constexpr uint32_t watched() const { return watch.state_words > 0 ? ~0U : watch.wanted; }
};

}  // namespace foata
