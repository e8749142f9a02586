// The sampler that draws an instance and then follows an algorithm on it.
//
// An algorithm has kValues, a State, workspace_words(metric), `step`, which works on about one row
// of distances and returns whether all is done, and `finish`. It may begin with steps of `prepare`,
// which returns whether it is ready; in a loop of their own, they leave `step` more registers.
#pragma once

#include "foata/models/tsp/distances.hpp"

namespace foata::tsp {

// What an algorithm works with.
template <class L>
struct Bench {
  const Context<L>& context;
  Distances<L> distances;
  uint32_t* workspace;

  // If the workspace is cut into arrays of the Metric's pitch.
  FOATA_INLINE uint32_t* array(uint32_t number) const {
    return workspace + number * distances.pitch;
  }
};

template <class Algorithm>
struct Task {
  static constexpr Shape kShape = Shape::scratch_team;
  static constexpr uint32_t kValues = Algorithm::kValues;

  Metric metric;
  Algorithm algorithm;
  // The last range of steps runs to the end, so this need not be a strict bound.
  uint64_t most_rows = 0;

  template <class L>
  struct State {
    uint64_t steps = 0;
    uint32_t drawn = 0;
    bool is_ready = false;
    bool is_done = false;
    typename Algorithm::State own;
  };

  constexpr uint64_t steps_per_row() const { return metric.pitch() / kMaxWidth; }
  constexpr uint64_t steps() const {
    return (metric.steps_to_draw() + most_rows) * steps_per_row();
  }
  uint64_t workspace_words() const {
    return metric.workspace_words() + algorithm.workspace_words(metric);
  }

  template <class L>
  FOATA_INLINE void advance(const Context<L>& context, State<L>& state, uint64_t /*begin*/,
                            uint64_t end) const {
    const Bench<L> bench = bench_of(context);
    if (end == steps()) end = ~uint64_t{0};
    for (; state.steps < end && state.drawn < metric.steps_to_draw();
         state.steps += steps_per_row()) {
      bench.distances.draw(context.stream, state.drawn++);
    }
    if constexpr (requires { algorithm.prepare(bench, state.own); }) {
      for (; state.steps < end && !state.is_ready; state.steps += steps_per_row()) {
        state.is_ready = algorithm.prepare(bench, state.own);
        L::sync();
      }
    }
    for (; state.steps < end && !state.is_done; state.steps += steps_per_row()) {
      state.is_done = algorithm.step(bench, state.own);
      L::sync();
    }
  }

  template <class S>
  FOATA_INLINE bool is_over(const S& state) const {
    return state.is_done;
  }

  template <class L>
  FOATA_INLINE Values<uint64_t, kValues> finish(const Context<L>& context,
                                                const State<L>& state) const {
    return algorithm.finish(bench_of(context), state.own);
  }

 private:
  template <class L>
  FOATA_INLINE Bench<L> bench_of(const Context<L>& context) const {
    return {context, {metric, context}, context.workspace + metric.workspace_words()};
  }
};

struct Entry {
  uint32_t value = 0;
  uint32_t index = 0;
};

enum class Seek { least, greatest };

// The extreme of the values that lanes offer, in increasing order of index. A tie goes to the
// lowest.
template <class L, Seek kSeek>
class Extreme {
  using U32 = typename L::U32;
  static constexpr uint32_t kFlip = kSeek == Seek::least ? 0 : ~0U;

 public:
  FOATA_INLINE void offer(U32 value, U32 index) {
    if constexpr (kSeek == Seek::least) {
      index_ = select(value < value_, index, index_);
      value_ = min(value_, value);
    } else {
      index_ = select(value_ < value, index, index_);
      value_ = max(value_, value);
    }
  }

  // The same, in any order of index.
  FOATA_INLINE void offer_unordered(U32 value, U32 index) {
    static_assert(kSeek == Seek::greatest);
    index_ = select(value_ < increment_if(index < index_, value), index, index_);
    value_ = max(value_, value);
  }

  // Each lane's own.
  FOATA_INLINE U32 values() const { return value_; }
  FOATA_INLINE U32 indices() const { return index_; }

  FOATA_INLINE Entry entry() const {
    U32 extreme = L::least(value_ ^ kFlip) ^ kFlip;
    return {lane_of(extreme, 0), lane_of(L::least(select(value_ == extreme, index_, U32(~0U))), 0)};
  }

  // The same, and twice as quick where the value leaves room for so many bits of index.
  FOATA_INLINE Entry entry(int index_bits) const {
    static_assert(kSeek == Seek::greatest);
    const uint32_t most = ~0U >> index_bits;
    const uint32_t key =
        lane_of(L::least((most - min(value_, U32(most))) << index_bits | index_), 0);
    if (key >> index_bits == 0) return entry();
    return {most - (key >> index_bits), key & ((1U << index_bits) - 1)};
  }

 private:
  U32 value_ = ~kFlip;
  U32 index_ = 0U;
};

template <class L>
FOATA_INLINE uint32_t greatest_of(typename L::U32 value) {
  return ~lane_of(L::least(value ^ ~0U), 0);
}

// Of an array with zeros past its entries.
template <class L>
FOATA_INLINE uint64_t sum_of(const uint32_t* array, uint32_t entries) {
  typename L::U64 sum = uint64_t{0};
  FOATA_NO_UNROLL
  for (uint32_t first = 0; first < entries; first += L::kWidth)
    sum = sum + widen(L::load(array + first));
  return L::sum(sum);
}

// For work that one lane does for all.
template <class L, class Work>
FOATA_INLINE void alone(Work work) {
  L::sync();
  L::for_each(0, 1, [&](uint32_t) { work(); });
  L::sync();
}

}  // namespace foata::tsp
