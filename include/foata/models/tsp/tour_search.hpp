// A starting tour from city 0, and local search from it. Leaves the tour, with cities from 1, in
// the object, and reports its length, the starting length and the number of moves.
//
// The random start swaps position i = 2 .. n - 1 with position 1 + floor(U_i i).
#pragma once

#include "foata/models/tsp/or_opt.hpp"

namespace foata::tsp {

// Of the leading and the trailing bits of the fractions U_i.
inline constexpr Purpose kStartLeading = own_purpose(0);
inline constexpr Purpose kStartTrailing = own_purpose(1);

enum class Start : uint32_t { random, nearest_neighbour, in_order, given };

struct TourSearch {
  static constexpr uint32_t kValues = 3;

  Start start = Start::random;
  uint32_t given_tour = 0;  // its place in the tables
  uint32_t most_moves = ~0U;
  bool takes_or_moves = false;

  struct State {
    uint64_t start_length = 0;
    uint32_t placed = 0;  // cities of the starting tour
    uint32_t moves = 0;
    TwoOpt two_opt;
    OrOpt or_opt;
  };

  uint64_t workspace_words(const Metric& metric) const {
    return Tour<Solo>::kArrays * metric.pitch();
  }

  template <class L>
  FOATA_INLINE bool step(const Bench<L>& bench, State& state) const {
    const Tour<L> tour(bench);
    const uint32_t n = bench.distances.n;
    if (state.placed < n) [[unlikely]] {
      state.placed = start == Start::nearest_neighbour ? go_to_nearest(tour, state.placed)
                                                       : place_all(bench.context, tour);
      if (state.placed < n) return false;
      state.start_length = close(tour);
    } else if (!state.two_opt.is_settled() && n <= TwoOpt::kMostCitiesToScan) {
      const bool has_moved = TwoOpt::scan_and_move(tour);
      state.moves += has_moved;
      if (!has_moved) state.two_opt.next = {};
    } else if (!state.two_opt.is_settled()) {
      state.two_opt.examine_next(tour);
    } else if (state.two_opt.gain() > 0) {
      ++state.moves;
      state.two_opt.move(tour);
    } else if (takes_or_moves && !state.or_opt.is_settled(n)) {
      state.or_opt.examine_next(tour);
    } else if (state.or_opt.gain > 0) {
      ++state.moves;
      state.or_opt.move(tour);
      state.or_opt = {};
      state.two_opt = {};
    } else {
      return true;
    }
    return state.moves == most_moves;
  }

  template <class L>
  FOATA_INLINE Values<uint64_t, kValues> finish(const Bench<L>& bench, const State& state) const {
    const Tour<L> tour(bench);
    L::for_each(0, bench.distances.n, [&](uint32_t position) {
      bench.context.object[position] = tour.cities[position] + 1;
    });
    return {sum_of<L>(tour.edges, bench.distances.n), state.start_length, state.moves};
  }

 private:
  // These two return how many cities are placed.

  template <class L>
  static FOATA_INLINE uint32_t go_to_nearest(const Tour<L>& tour, uint32_t placed) {
    using U32 = typename L::U32;
    if (placed == 0) return 1;
    uint32_t* visited = tour.either;
    const uint32_t here = tour.cities[placed - 1];
    const uint32_t* row = tour.distances.row(here);
    Extreme<L, Seek::least> nearest;
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first < tour.distances.n; first += L::kWidth) {
      U32 city = L::lane() + first;
      U32 barrier = select(city == here, U32(kFar), L::load(visited + first));
      L::store(visited + first, barrier);
      nearest.offer(max(L::load(row + first), barrier), city);
    }
    const uint32_t next = nearest.entry().index;
    alone<L>([&] { tour.cities[placed] = next; });
    return placed + 1;
  }

  template <class L>
  FOATA_INLINE uint32_t place_all(const Context<L>& context, const Tour<L>& tour) const {
    L::for_each(0, tour.distances.n, [&](uint32_t position) {
      tour.cities[position] =
          start == Start::given ? context.tables[given_tour + position] : position;
    });
    if (start == Start::random) shuffle(context.stream, tour);
    return tour.distances.n;
  }

  template <class L>
  static FOATA_INLINE void shuffle(const Stream<L>& stream, const Tour<L>& tour) {
    using U32 = typename L::U32;
    uint32_t* draws = tour.row(0);
    fill_by_blocks<L>(0, tour.distances.n, draws, [&](U32 index) {
      auto leading = stream.block(kStartLeading, index);
      auto trailing = stream.block(kStartTrailing, index);
      std::array<U32, 4> below;
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        auto count = widen((index << 2) + k);
        below[k] = high(mul_low(leading[k], count) + (mul_low(trailing[k], count) >> 32));
      }
      return below;
    });
    alone<L>([&] {
      for (uint32_t position = 2; position < tour.distances.n; ++position) {
        tour.cities[position] = tour.cities[1 + draws[position]];
        tour.cities[1 + draws[position]] = position;
      }
    });
  }

  // Returns the length.
  template <class L>
  static FOATA_INLINE uint64_t close(const Tour<L>& tour) {
    const uint32_t n = tour.distances.n;
    L::for_each(n + 1, tour.distances.pitch, [&](uint32_t position) { tour.cities[position] = n; });
    L::sync();
    tour.renew_all();
    return sum_of<L>(tour.edges, n);
  }
};

}  // namespace foata::tsp
