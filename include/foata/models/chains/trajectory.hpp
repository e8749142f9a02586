// The sampler of every chain: burn-in, time averages, first passages, observations and paths.
//
// A chain supplies a `Walk`, which moves one trajectory on each lane:
//
//   kMarks, reduction(mark)            see schedule.hpp
//   kMarksTimeZero                     whether the start has marks too
//   kCountsVisits                      whether `place` is quick enough for every step
//   State<L>, workspace_words()
//   start(context, state) -> marks
//   with_method(f)                     calls f(method), a constant that specialises the step
//   step(method, context, state, fraction) -> marks
//   place(context, state)              the number of the state, if the counts have places
//   hopeless(context, state)           if it has passages: a bit for each that can never come. The
//                                      state then needs `members()`; see core/uneven.hpp.
//   kHasHalfSteps                      optional, for guessed_path.hpp: `step` is also offered as
//                                      next(method, context, place, fraction) -> place, and
//                                      move_to(method, context, state, place) -> marks. Unless
//                                      kCountsVisits, `next` must ignore the place. It has a
//                                      period().
//   finish(context, state)             optional
#pragma once

#include <tuple>

#include "foata/core/tally.hpp"
#include "foata/models/chains/guessed_path.hpp"
#include "foata/models/chains/lazy_fraction.hpp"
#include "foata/models/chains/schedule.hpp"

namespace foata {

template <class Walk, Shape shape>
struct Trajectory {
  static constexpr Shape kShape = shape;
  static constexpr uint32_t kValues = Walk::kMarks;

  Walk walk;
  Schedule schedule;
  TrajectoryCells cells;
  Watch watch;

  // The lanes that walk.
  template <class L>
  using Walkers = std::conditional_t<shape == Shape::lanes, L, typename L::Single>;

  template <class L>
  struct State {
    using W = Walkers<L>;

    typename Walk::template State<W> walk{};
    std::array<typename W::U32, kValues> marks{};  // the latest; for a passage, 1 once it has come
    std::array<typename W::U64, kValues> sums{};   // of the marks; for a passage, the steps before
    uint64_t next_observation = 0;
    uint32_t observed = 0;
    bool is_over = false;

    auto members() { return std::tie(walk, marks, sums); }
  };

  uint64_t steps() const { return schedule.steps; }
  uint64_t workspace_words() const { return walk.workspace_words(); }

  static constexpr bool kHasPassages =
      requires(const Walk chain, Context<Solo> context, typename Walk::template State<Solo> state) {
    chain.hopeless(context, state);
  };

  bool is_uneven() const requires(kHasPassages&& shape == Shape::lanes) { return watch.ends_early; }

  template <class C, class L>
  FOATA_INLINE auto over_lanes(const C& context, const State<L>& state) const {
    typename Walkers<L>::U32 decided = 0U;
    if (watch.ends_early) {
      decided = walk.hopeless(context, state.walk);
      FOATA_UNROLL
      for (uint32_t m = 0; m < kValues; ++m) {
        if (Walk::reduction(m) == Reduction::passage)
          decided = decided | state.marks[m] << static_cast<int>(m);
      }
    }
    return (decided & watch.marks) == (watch.ends_early ? watch.marks : 1U);
  }

  template <class L>
  FOATA_INLINE bool is_over(const State<L>& state) const {
    return state.is_over;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) {
      state.marks = walk.start(context, state.walk);
      plan_observation(state);
    }
    bool guesses = true;
    for (uint64_t time = begin; time < end && !state.is_over;) {
      if (Walk::kMarksTimeZero && watch.path && time == schedule.burn_in) {
        Walkers<L>::store_in_object(context, 0, state.marks[0]);
      }
      // Nothing is scheduled within a stretch, and its sums fit in 32 bits.
      uint64_t stop = min(min(end, state.next_observation), (time | (kStepGranule - 1)) + 1);
      if (time < schedule.burn_in) stop = min(stop, schedule.burn_in);
      if (watch.ends_early) stop = min(stop, ((time + time / 4) | 3) + 1);
      if constexpr (kCanGuess<L>) {
        using Path = GuessedPath<L>;
        if (stop - time >= Path::kShortest) {
          stop = time % 4 != 0 ? (time | 3) + 1 : stop - (stop - time) % Path::kGranule;
        }
      }
      take_stretch(context, state, time, low(stop - time), guesses);
      time = stop;
      if constexpr (kHasPassages) {
        auto has_sample = Walkers<L>::lane() < context.samples;
        state.is_over = watch.ends_early && Walkers<L>::count(both(over_lanes(context, state),
                                                                   has_sample)) == context.samples;
      }
      for (; state.next_observation <= time; plan_observation(state)) {
        observe(context, state, state.observed++);
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& context, const State<L>& state) const {
    using W = Walkers<L>;
    // A trajectory that ended early stands still for the observations that are left.
    for (uint32_t k = state.observed; kHasPassages && k < schedule.observations; ++k) {
      observe(context, state, k);
    }
    if (watch.law) W::count_in(context, walk.place(context, state.walk) + cells.law());
    if constexpr (requires { walk.finish(context, state.walk); }) walk.finish(context, state.walk);
    Values<typename W::U64, kValues> values;
    FOATA_UNROLL
    for (uint32_t m = 0; m < kValues; ++m) {
      values[m] = state.sums[m];
      if (Walk::reduction(m) == Reduction::last) values[m] = widen(state.marks[m]);
      if (Walk::reduction(m) == Reduction::passage) {
        values[m] = values[m] | (widen(state.marks[m]) + kUnfinished);
      }
    }
    return values;
  }

 private:
  template <class L>
  static constexpr bool kCanGuess = Walkers<L>::kWidth < L::kWidth&& requires {
    Walk::kHasHalfSteps;
  };

  template <class L>
  FOATA_INLINE void plan_observation(State<L>& state) const {
    state.next_observation = state.observed < schedule.observations
                                 ? schedule.observation_time(state.observed)
                                 : schedule.steps + 1;
  }

  // `guesses` is cleared once a guessed path has not paid.
  template <class C, class L>
  FOATA_INLINE void take_stretch(const C& context, State<L>& state, uint64_t time, uint32_t length,
                                 bool& guesses) const {
    using W = Walkers<L>;
    using U32 = typename W::U32;
    const bool is_averaged = time >= schedule.burn_in;
    const bool counts_visits = is_averaged && watch.visits;
    const bool writes_path = is_averaged && watch.path;
    const uint64_t first_word = time - schedule.burn_in + Walk::kMarksTimeZero;
    U32 group = context.stream.sample_low & (cells.groups - 1);
    // Copies stay in registers, which the whole state is too large for.
    auto walker = state.walk;
    auto latest = state.marks;
    std::array<U32, kValues> sums{};
    // Without the attributes GCC 12 leaves the step out of line, and its vectors in memory.
    walk.with_method([&](auto method) __attribute__((always_inline)) {
      const auto note = [&](uint32_t k, auto marks) __attribute__((always_inline)) {
        FOATA_UNROLL
        for (uint32_t m = 0; m < kValues; ++m) {
          const bool is_passage = Walk::reduction(m) == Reduction::passage;
          sums[m] = sums[m] + (is_passage ? latest[m] : marks[m]);
          latest[m] = is_passage ? latest[m] | marks[m] : marks[m];
        }
        if constexpr (Walk::kCountsVisits) {
          if (counts_visits) {
            W::count_in(context, walk.place(context, walker) * cells.groups + group);
          }
        }
        if (writes_path) W::store_in_object(context, first_word + k, marks[0]);
      };
      if constexpr (kCanGuess<L>) {
        if (guesses && length >= GuessedPath<L>::kShortest) {
          const auto next = [&](auto place, const auto& fraction) __attribute__((always_inline)) {
            return walk.next(method, context, place, fraction);
          };
          const uint32_t start = Walk::kCountsVisits ? walk.place(context, walker) : 0;
          const GuessedPath<L> path(context.stream, time, length, start, walk.period(), next);
          const auto arrive = [&](uint32_t k, uint32_t place) __attribute__((always_inline)) {
            note(k, walk.move_to(method, context, walker, place));
          };
          guesses = path.saved_time();
          if (path.is_known()) return path.for_each(arrive);
        }
      }
      const auto step = [&](uint32_t k, const auto& fraction) __attribute__((always_inline)) {
        note(k, walk.step(method, context, walker, fraction));
      };
      for_each_fraction<shape>(context.stream, time, length, step);
    });
    state.walk = walker;
    state.marks = latest;
    FOATA_UNROLL
    for (uint32_t m = 0; m < kValues; ++m) {
      if (Walk::reduction(m) == Reduction::passage) {
        state.sums[m] = state.sums[m] + widen(length - sums[m]);
      } else if (Walk::reduction(m) == Reduction::average && is_averaged) {
        state.sums[m] = state.sums[m] + widen(sums[m]);
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE void observe(const C& context, const State<L>& state, uint32_t observation) const {
    using W = Walkers<L>;
    FOATA_UNROLL
    for (uint32_t m = 0; m < kValues; ++m) {
      if (!watch.wants(m)) continue;
      auto mark = widen(state.marks[m]);
      W::sum_into(context, cells.course(observation, m), mark);
      W::sum_into(context, cells.course(observation, m) + 1, mul_low(mark, mark));
    }
    if (Walk::kCountsVisits && watch.law && cells.followed > 0) {
      W::count_in(context, walk.place(context, state.walk) + cells.law_at(observation));
    }
  }
};

}  // namespace foata
