// Prim's algorithm. The lowest city wins a tie, and hangs on the city that joined first.
#pragma once

#include "foata/models/tsp/task.hpp"

namespace foata::tsp {

template <class L>
struct Prim {
  static constexpr uint32_t kArrays = 2;

  uint32_t n;
  uint32_t* keys;  // by city: its lightest edge to the tree, or 0 if it is not waiting to join
  uint32_t* parents;

  FOATA_INLINE explicit Prim(const Bench<L>& bench)
      : n(bench.distances.n), keys(bench.array(0)), parents(bench.array(1)) {}

  // For a tree of the cities from `root` on.
  FOATA_INLINE void reset(uint32_t root) const {
    L::for_each(root, n, [&](uint32_t city) { keys[city] = ~0U; });
    L::sync();
  }

  // Adds a city to the tree, and returns the next. weights(first) gives the lanes the weights, all
  // above 0, of its edges to the cities from `first` on.
  template <class Weights>
  FOATA_INLINE Entry join(uint32_t city, Weights weights) const {
    using U32 = typename L::U32;
    Extreme<L, Seek::least> lightest;
    for (uint32_t first = 0; first < n; first += L::kWidth) {
      U32 other = L::lane() + first;
      U32 weight = weights(first);
      U32 key = select(other == city, U32(0U), L::load(keys + first));
      L::store(parents + first, select(weight < key, U32(city), L::load(parents + first)));
      key = min(key, weight);
      L::store(keys + first, key);
      lightest.offer(key - 1U, other);
    }
    const Entry next = lightest.entry();
    return {next.value + 1, next.index};
  }
};

// Leaves each city's parent in the object, with city 0 as the root. Reports the tree's weight, the
// sum over all edges, and the sum of each city's shortest edge.
struct SpanningTree {
  static constexpr uint32_t kValues = 3;

  bool sums_edges = false;

  struct State {
    uint64_t weight = 0;
    uint64_t row_sums = 0;
    uint64_t shortest_edges = 0;
    uint32_t joined = 0;
    uint32_t next = 0;
  };

  uint64_t workspace_words(const Metric& metric) const {
    return Prim<Solo>::kArrays * metric.pitch();
  }

  template <class L>
  FOATA_INLINE bool step(const Bench<L>& bench, State& state) const {
    const Prim<L> prim(bench);
    if (state.joined == 0) prim.reset(0);
    const uint32_t* row = bench.distances.row(state.next);
    if (sums_edges) add_row<L>(row, prim.n, state);
    if (++state.joined == prim.n) return true;
    const Entry next =
        prim.join(state.next, [&](uint32_t first) { return L::load(row + first) + 1U; });
    state.weight += next.value - 1;
    state.next = next.index;
    return false;
  }

  template <class L>
  FOATA_INLINE Values<uint64_t, kValues> finish(const Bench<L>& bench, const State& state) const {
    const Prim<L> prim(bench);
    L::for_each(0, prim.n, [&](uint32_t city) { bench.context.object[city] = prim.parents[city]; });
    return {state.weight, state.row_sums / 2, state.shortest_edges};
  }

 private:
  template <class L>
  static FOATA_INLINE void add_row(const uint32_t* row, uint32_t n, State& state) {
    typename L::U64 sum = uint64_t{0};
    typename L::U32 shortest = kFar;
    for (uint32_t first = 0; first < n; first += L::kWidth) {
      auto distance = L::load(row + first);
      sum = sum + widen(distance & (kFar - 1));
      shortest = min(shortest, distance);
    }
    state.row_sums += L::sum(sum);
    state.shortest_edges += lane_of(L::least(shortest), 0);
  }
};

}  // namespace foata::tsp
