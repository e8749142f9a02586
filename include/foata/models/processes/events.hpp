// The sampler of every chain in continuous time: it waits an exponential time, then jumps.
//
// A model supplies a `Chain`, which moves one trajectory on each lane:
//
//   kShape                        lanes or scratch
//   kValues                       the number of its statistics; `lifetime` and `events` follow them
//   State<L>, workspace_words()   in the scratch shape L is a single lane; in the lanes shape the
//                                 state has `members()`. The workspace does not start as zeros.
//   start(context, state)         may draw, from any purpose but kEventPurpose
//   size(state) -> Real           the number of points N
//   rate(state) -> Real           of all events, on the clock u; 0 once nothing more can happen
//   jump(context, state, event)   it adds at most one point
//   pass_stop(state)              optional: after a path's state at an observation is written
//   measure(context, state, wanted), write(context, state, first)
//                                 as in process.hpp, for all lanes or for a single one
//   is_uneven()                   optional: false if trajectories have nearly as many events
//
// An observation reads the state that is held when the clock passes its time. A trajectory that
// fills its capacity or spends its budget is cut short and counted. Its events depend on neither,
// so the same sample with more room is the same trajectory.
#pragma once

#include "foata/core/lane_access.hpp"
#include "foata/models/processes/courses.hpp"
#include "foata/models/processes/event_draws.hpp"

namespace foata {

// Every word of a state that a trajectory did not reach.
inline constexpr uint32_t kUnreachedWord = ~0U;

template <class L>
struct Event {
  typename L::U64 fraction;  // uniform, to choose what happens
  RealOf<L> time;
  RealMaskOf<L> happens;  // always, for a single lane
};

// Calls work(), which then has the CPU's registers to itself.
template <class Work>
FOATA_OUT_OF_LINE auto out_of_line(Work work) {
  return work();
}

struct EventSchedule {
  enum Cut : uint32_t { kOutOfEvents, kOutOfRoom, kCuts };

  double horizon = 0;
  uint64_t budget = 0;  // of events
  double capacity = 0;  // a trajectory whose size reaches it is cut short
  uint32_t observations = 0;
  uint32_t cut_cell = 0;  // the counts of each Cut start here
  // The clock is not u but the integral of du / (N + 1).
  bool is_depoissonized = false;

  // The start is stop 0, and each observation a further one. The horizon is always a stop.
  constexpr uint32_t last_stop() const { return observations + (observations == 0); }
  constexpr double time_of_stop(uint32_t stop) const {
    return horizon * (static_cast<double>(stop) / last_stop());
  }

  template <class Real>
  FOATA_INLINE Real wait(Real exponential, Real rate, Real size) const {
    if (is_depoissonized) rate = rate * (size + 1.0);
    return exponential / rate;
  }
};

template <class Chain>
struct Events {
  static constexpr Shape kShape = Chain::kShape;
  static constexpr uint32_t kLifetime = Chain::kValues;
  static constexpr uint32_t kEvents = kLifetime + 1;
  static constexpr uint32_t kValues = kEvents + 1;
  static constexpr bool kNeedsZeros = false;
  static constexpr bool kTakesOneVector = true;

  Chain chain;
  EventSchedule schedule;
  ProcessWatch watch;

  template <class W>
  struct Walker {
    typename Chain::template State<W> chain{};
    RealOf<W> clock{};
    RealOf<W> next_stop{};  // its time; infinite once the trajectory has ended
    typename W::U32 stops{};
    // These two are set at each stop.
    typename W::U64 lifetime{};
    typename W::U64 events{};

    auto members() { return std::tie(chain, clock, next_stop, stops, lifetime, events); }
  };

  template <class L>
  using State = Walker<std::conditional_t<kShape == Shape::lanes, L, typename L::Single>>;

  // A step looks ahead to an event, so the one after the last shows that the horizon is passed.
  uint64_t steps() const { return schedule.budget + 1; }
  uint64_t workspace_words() const { return chain.workspace_words(); }
  constexpr bool is_uneven() const {
    if constexpr (requires { chain.is_uneven(); }) return chain.is_uneven();
    return true;
  }

  template <class W>
  FOATA_INLINE bool is_over(const Walker<W>& walker) const {
    return !any_lane(walker.next_stop < kInfinity);
  }
  template <class C, class W>
  FOATA_INLINE auto over_lanes(const C& /*context*/, const Walker<W>& walker) const {
    return word_mask(walker.next_stop == kInfinity);
  }

  template <class C, class W>
  FOATA_INLINE void advance(const C& context, Walker<W>& walker, uint64_t begin,
                            uint64_t end) const {
    using L = typename C::Lanes;
    if (begin == 0) start(context, walker);
    if (is_over(walker)) return;
    for (uint64_t step = begin; step < end;) {
      if constexpr (L::kWidth == 1) {
        EventDraw<L> draw(context.stream.block(kEventPurpose, low(step), high(step)));
        if (!take_step(context, walker, step++, -log(draw.uniform), draw.fraction)) return;
      } else {
        const uint32_t events = EventTile::events_for<W::kWidth>(step, end);
        EventTile tile;
        draw_events<W::kWidth>(context.stream, step, events, tile);
        take_tile(context, walker, step, events, tile);
        if (is_over(walker)) return;
        step += events;
      }
    }
  }

  template <class C, class W>
  FOATA_INLINE auto finish(const C& context, Walker<W> walker) const {
    using Single = typename W::Single;
    using Report = Values<uint64_t, kValues>;
    auto values = measure(context, walker);
    auto is_cut_short = both(W::lane() < context.samples, walker.stops < schedule.last_stop() + 1);
    if (watch.state_words > 0 && !watch.path && W::count(is_cut_short) < W::kWidth) {
      chain.write(context, walker.chain, 0);
    }
    for_each_lane(is_cut_short, [&](uint32_t lane) {
      change_lane<Walker<Single>>(walker, lane, [&](const Walker<Single>& single) {
        change_lane<Report>(values, lane, [&](Report& report) {
          cut_short(context_of_lane(context, lane), single, report);
        });
      });
    });
    return values;
  }

 private:
  template <class C, class W>
  FOATA_INLINE void start(const C& context, Walker<W>& walker) const {
    chain.start(context, walker.chain);
    const uint32_t first_stop = watch.path ? 0 : 1;
    walker.clock = 0.0;
    walker.stops = first_stop;
    walker.lifetime = kUnfinished;
    walker.next_stop = select(real_mask(W::lane() < context.samples),
                              schedule.time_of_stop(first_stop), kInfinity);
  }

  template <class C, class W>
  FOATA_INLINE void take_tile(const C& context, Walker<W>& walker, uint64_t step, uint32_t events,
                              const EventTile& tile) const {
    const auto load = [](const uint64_t* row) {
      if constexpr (W::kWidth == 1) {
        return *row;
      } else {
        return W::U64::load(row);
      }
    };
    FOATA_NO_UNROLL
    for (std::size_t at = 0; at < std::size_t{events} * W::kWidth; at += W::kWidth) {
      auto exponential = real_from_bits(load(&tile.exponentials[at]));
      if (!take_step(context, walker, step + at / W::kWidth, exponential,
                     load(&tile.fractions[at])))
        break;
    }
  }

  // Returns false once every lane is over.
  template <class C, class W>
  FOATA_INLINE bool take_step(const C& context, Walker<W>& walker, uint64_t step,
                              RealOf<W> exponential, typename W::U64 fraction) const {
    using Real = RealOf<W>;
    using Single = Walker<typename W::Single>;
    Real size = chain.size(walker.chain);
    Real arrival = walker.clock + schedule.wait<Real>(exponential, chain.rate(walker.chain), size);
    auto is_due = walker.next_stop < select(size >= schedule.capacity, kInfinity, arrival);
    if (__builtin_expect(any_lane(is_due), 0)) {
      if (W::kWidth > 1 && schedule.observations == 0) {
        pass_horizon(walker, is_due, step, arrival);
      } else {
        auto copy = walker;
        Real arrivals = arrival;
        auto due = word_mask(is_due);
        out_of_line([&, step] {
          for_each_lane(due, [&](uint32_t lane) {
            change_lane<Single>(copy, lane, [&](Single& single) {
              pass_stops(context_of_lane(context, lane), single, step, lane_of(arrivals, lane));
            });
          });
        });
        walker = copy;
      }
      if (is_over(walker)) return false;
    }
    Event<W> event{fraction, arrival, walker.next_stop < kInfinity};
    if constexpr (W::kWidth == 1) event.happens = true;
    chain.jump(context, walker.chain, event);
    walker.clock = arrival;
    return true;
  }

  // What pass_stops does if the horizon is the only stop, for all lanes at once.
  template <class W>
  FOATA_INLINE void pass_horizon(Walker<W>& walker, RealMaskOf<W> is_due, uint64_t step,
                                 RealOf<W> arrival) const {
    auto passes = both(is_due, chain.size(walker.chain) < schedule.capacity);
    walker.next_stop = select(is_due, kInfinity, walker.next_stop);
    walker.stops = increment_if(word_mask(passes), walker.stops);
    walker.events = select(passes, typename W::U64(step), walker.events);
    walker.lifetime =
        select(both(passes, arrival == kInfinity), bits_of(walker.clock), walker.lifetime);
  }

  // Takes the stops that come before the next event.
  template <class C, class W>
  FOATA_INLINE void pass_stops(const C& context, Walker<W>& walker, uint64_t step,
                               double arrival) const {
    walker.next_stop = kInfinity;
    if (chain.size(walker.chain) >= schedule.capacity) return;
    walker.events = step;
    if (arrival == kInfinity) walker.lifetime = bits_of(walker.clock);
    const uint32_t first = max(walker.stops, 1U);
    for (; walker.stops <= schedule.last_stop(); ++walker.stops) {
      if (schedule.time_of_stop(walker.stops) >= arrival) {
        walker.next_stop = schedule.time_of_stop(walker.stops);
        break;
      }
      if (!watch.path) continue;
      chain.write(context, walker.chain, first_word(walker.stops));
      if constexpr (requires { chain.pass_stop(walker.chain); }) {
        if (walker.stops > 0) chain.pass_stop(walker.chain);
      }
    }
    if (watch.courses.followed != 0) {
      watch.courses.record(context, first - 1, walker.stops - 1, measure(context, walker));
    }
  }

  FOATA_INLINE uint64_t first_word(uint32_t stop) const {
    return watch.path ? widen(stop) * watch.state_words : 0;
  }

  template <class C, class W>
  FOATA_INLINE auto measure(const C& context, const Walker<W>& walker) const {
    const auto own = chain.measure(context, walker.chain, watch.wanted);
    Values<typename W::U64, kValues> values{};
    FOATA_UNROLL
    for (uint32_t k = 0; k < kLifetime; ++k) values[k] = own[k];
    values[kLifetime] = walker.lifetime;
    values[kEvents] = walker.events;
    return values;
  }

  // Of a trajectory that is cut short, only the passages that have come are known.
  template <class C, class W>
  FOATA_INLINE void cut_short(const C& context, const Walker<W>& walker,
                              Values<uint64_t, kValues>& values) const {
    const uint32_t cut = is_over(walker) ? EventSchedule::kOutOfRoom : EventSchedule::kOutOfEvents;
    W::sum_into(context, schedule.cut_cell + cut, 1);
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k) {
      if ((watch.courses.passages >> k & 1) == 0) values[k] = kUnfinished;
    }
    const uint64_t words = first_word(schedule.last_stop()) + watch.state_words;
    FOATA_NO_UNROLL
    for (uint64_t word = first_word(walker.stops); word < words; ++word) {
      W::store_in_object(context, word, kUnreachedWord);
    }
  }
};

}  // namespace foata
