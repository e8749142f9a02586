// A lower bound on the shortest tour, by subgradient ascent towards Held and Karp's (1970, 1971).
//
// With penalties p, an edge weighs d(i, j) + p[i] + p[j]. A 1-tree is a spanning tree of the cities
// from 1 on, with city 0's two lightest edges. Whatever p is, the lightest one less 2 sum(p) is a
// bound W. Each round adds g floor((2 (L - W) >> h) / sum(g^2)) to p, where g is the degree less 2
// and L the length of the tour in the object; h rises whenever W has stalled. All is in integers,
// with distances scaled up.
#pragma once

#include "foata/models/tsp/spanning_tree.hpp"

namespace foata::tsp {

struct Ascent {
  static constexpr uint32_t kValues = 1;
  static constexpr uint32_t kMostRounds = 1000;
  static constexpr uint32_t kPatience = 20;  // rounds
  // A scaled distance is below 2^29, and the size of a penalty below this, so weights fit 32 bits.
  static constexpr uint32_t kPenaltyLimit = 0x34000000;

  int scale_bits = 0;

  static constexpr int scale_bits_for(uint32_t longest_edge) {
    int bits = 10;
    while (uint64_t{longest_edge} << bits >= 1U << 29) --bits;
    return bits;
  }

  struct State {
    std::int64_t tour_length = 0;
    std::int64_t best = 0;
    std::int64_t weight = 0;  // of the tree so far
    uint32_t joined = 0;
    uint32_t next = 1;
    uint32_t rounds = 0;
    uint32_t stalled = 0;
    uint32_t halvings = 0;
  };

  uint64_t workspace_words(const Metric& metric) const {
    return (Prim<Solo>::kArrays + 2) * metric.pitch();
  }

  template <class L>
  FOATA_INLINE bool step(const Bench<L>& bench, State& state) const {
    const Prim<L> prim(bench);
    if (state.joined == 0) [[unlikely]] {
      if (state.rounds == 0) open(bench, state);
      prim.reset(1);
    }
    if (state.joined == prim.n - 2) [[unlikely]] {
      return close_round(bench, state);
    }
    const uint32_t* row = bench.distances.row(state.next);
    const uint32_t own = penalties_of(bench)[state.next];
    const Entry next =
        prim.join(state.next, [&](uint32_t first) { return weights(bench, row, own, first); });
    state.weight += next.value;
    state.next = next.index;
    ++state.joined;
    return false;
  }

  template <class L>
  FOATA_INLINE Values<uint64_t, kValues> finish(const Bench<L>& /*bench*/,
                                                const State& state) const {
    return {static_cast<uint64_t>(state.best)};
  }

 private:
  // Each with kPenaltyLimit added, which changes no bound.
  template <class L>
  static FOATA_INLINE uint32_t* penalties_of(const Bench<L>& bench) {
    return bench.array(Prim<L>::kArrays);
  }
  template <class L>
  static FOATA_INLINE uint32_t* degrees_of(const Bench<L>& bench) {
    return bench.array(Prim<L>::kArrays + 1);
  }

  template <class L>
  FOATA_INLINE auto weights(const Bench<L>& bench, const uint32_t* row, uint32_t own,
                            uint32_t first) const {
    return (L::load(row + first) << scale_bits) + L::load(penalties_of(bench) + first) + own;
  }

  template <class L>
  FOATA_INLINE void open(const Bench<L>& bench, State& state) const {
    const uint32_t n = bench.distances.n;
    const uint32_t* tour = bench.context.object;
    uint32_t* edges = degrees_of(bench);
    L::for_each(0, n, [&](uint32_t k) {
      edges[k] = bench.distances.between(tour[k] - 1, tour[k + 1 == n ? 0 : k + 1] - 1);
      penalties_of(bench)[k] = kPenaltyLimit;
    });
    L::sync();
    state.tour_length = static_cast<std::int64_t>(sum_of<L>(edges, n) << scale_bits);
  }

  template <class L>
  FOATA_INLINE Entry lightest_from_zero(const Bench<L>& bench, const uint32_t* row,
                                        uint32_t except) const {
    using U32 = typename L::U32;
    Extreme<L, Seek::least> lightest;
    for (uint32_t first = 0; first < bench.distances.n; first += L::kWidth) {
      U32 city = L::lane() + first;
      auto is_barred = either(L::load(row + first) == kFar, city == except);
      lightest.offer(
          select(is_barred, U32(~0U), weights(bench, row, penalties_of(bench)[0], first)), city);
    }
    return lightest.entry();
  }

  // Of the 1-tree in which city 0 has these two neighbours. Returns sum(g^2).
  template <class L>
  static FOATA_INLINE std::int64_t count_degrees(const Bench<L>& bench, uint32_t one,
                                                 uint32_t other) {
    const Prim<L> prim(bench);
    uint32_t* degrees = degrees_of(bench);
    L::for_each(0, prim.n, [&](uint32_t city) {
      degrees[city] =
          city == 0 ? 2 : uint32_t{city > 1} + uint32_t{city == one} + uint32_t{city == other};
    });
    L::sync();
    L::for_each(2, prim.n, [&](uint32_t city) { L::take_ticket(degrees[prim.parents[city]]); });
    L::sync();
    typename L::U64 squares = uint64_t{0};
    for (uint32_t first = 0; first < prim.n; first += L::kWidth) {
      auto degree = widen(L::load(degrees + first));
      squares = squares + mul_low(degree, degree);
    }
    return static_cast<std::int64_t>(L::sum(squares) - 4 * widen(prim.n));
  }

  template <class L>
  FOATA_INLINE bool close_round(const Bench<L>& bench, State& state) const {
    const uint32_t n = bench.distances.n;
    uint32_t* penalties = penalties_of(bench);
    const uint32_t* row = bench.distances.row(0);
    const Entry one = lightest_from_zero(bench, row, 0);
    const Entry other = lightest_from_zero(bench, row, one.index);
    const std::int64_t bound = state.weight + one.value + other.value -
                               2 * static_cast<std::int64_t>(sum_of<L>(penalties, n));
    if (bound > state.best) {
      state.best = bound;
      state.stalled = 0;
    } else if (++state.stalled == kPatience) {
      ++state.halvings;
      state.stalled = 0;
    }
    const std::int64_t squares = count_degrees(bench, one.index, other.index);
    const std::int64_t stride =
        squares == 0 ? 0 : ((2 * (state.tour_length - bound)) >> state.halvings) / squares;
    if (stride == 0 || ++state.rounds == kMostRounds) return true;

    L::for_each(0, n, [&](uint32_t city) {
      const std::int64_t moved =
          penalties[city] + stride * (std::int64_t{degrees_of(bench)[city]} - 2);
      penalties[city] =
          moved < 1 ? 1 : low(min(static_cast<uint64_t>(moved), widen(2 * kPenaltyLimit - 1)));
    });
    state.weight = 0;
    state.joined = 0;
    state.next = 1;
    return false;
  }
};

}  // namespace foata::tsp
