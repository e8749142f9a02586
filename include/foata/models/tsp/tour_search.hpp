// A starting tour from city 0, and local search from it. Leaves the tour, with cities from 1, in
// the object, and reports its length, the starting length and the number of moves.
//
// The random start swaps position i = 2 .. n - 1 with position 1 + floor(U_i i).
#pragma once

#include "foata/models/tsp/or_opt.hpp"
#include "foata/models/tsp/plain_scan.hpp"
#include "foata/models/tsp/two_opt.hpp"

namespace foata::tsp {

// Of the leading and the trailing bits of the fractions U_i.
inline constexpr Purpose kStartLeading = own_purpose(0);
inline constexpr Purpose kStartTrailing = own_purpose(1);

// floor(U_i i) for the four i of a block. Trailing bits are fetched only if they could carry.
template <class L, class SampleLow, class Index>
FOATA_INLINE std::array<typename L::U32, 4> draw_positions(const Stream<L, SampleLow>& stream,
                                                           Index block) {
  using U32 = typename L::U32;
  using U64 = typename L::U64;
  Words<U64> sums{uint64_t{0}, uint64_t{0}, uint64_t{0}, uint64_t{0}};
  const auto count = [&](uint32_t k) { return U64(widen((block << 2) + k)); };
  FOATA_NO_UNROLL
  for (int shift = 0; shift <= 32; shift += 32) {
    auto words = stream.block(shift == 0 ? kStartLeading : kStartTrailing, block);
    U32 highest = 0U;
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
      sums[k] = sums[k] + (mul_low(words[k], count(k)) >> shift);
      highest = max(highest, low(sums[k]));
    }
    if (L::count((highest ^ ~0U) < (block << 2) + 4U) == 0) break;
  }
  return {high(sums[0]), high(sums[1]), high(sums[2]), high(sums[3])};
}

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
    const uint32_t list = metric.n > kMostCitiesToScan<Solo> ? Reconnections<Solo>::kArrays : 0;
    return (Tour<Solo>::kArrays + list) * metric.pitch();
  }

  template <class L>
  FOATA_INLINE bool prepare(const Bench<L>& bench, State& state) const {
    const Tour<L> tour(bench);
    state.placed = start == Start::nearest_neighbour ? go_to_nearest(tour, state.placed)
                                                     : place_all(bench.context, tour);
    if (state.placed < bench.distances.n) return false;
    state.start_length = close(tour);
    return true;
  }

  template <class L>
  FOATA_INLINE bool step(const Bench<L>& bench, State& state) const {
    const Tour<L> tour(bench);
    const uint32_t n = bench.distances.n;
    if (state.moves == most_moves) return true;
    if (!state.two_opt.is_settled() && n <= kMostCitiesToScan<L>) {
      const uint32_t left = most_moves - state.moves;
      const uint32_t moves = n < 32 ? scan_and_move<32>(tour, left)
                                    : scan_and_move<kMostCitiesToScan<L> + 1>(tour, left);
      state.moves += moves;
      state.two_opt.next = {};
      if (moves > 0) state.or_opt.forget();
    } else if (!state.two_opt.is_settled()) {
      state.two_opt.examine_next(tour);
    } else if (state.two_opt.best.gain() == 0 && takes_or_moves && !state.or_opt.is_settled()) {
      state.or_opt.examine_next(tour);
    } else if (state.two_opt.best.gain() > 0 || state.or_opt.gain() > 0) {
      move(tour, state);
    } else {
      return true;
    }
    return false;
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
  template <class L>
  static FOATA_INLINE void move(const Tour<L>& tour, State& state) {
    ++state.moves;
    const bool is_two_opt = state.two_opt.best.gain() > 0;
    const uint32_t reversals = is_two_opt ? 1 : state.or_opt.reversals();
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < reversals; ++k) {
      const Reversal reversal =
          is_two_opt ? state.two_opt.best.reversal() : state.or_opt.reversal(k);
      tour.apply(reversal);
      state.two_opt.follow(tour, reversal);
      state.or_opt.follow(tour, reversal);
    }
  }

  // These two return how many cities are placed.

  template <class L>
  static FOATA_INLINE uint32_t go_to_nearest(const Tour<L>& tour, uint32_t placed) {
    using U32 = typename L::U32;
    if (placed == 0) return 1;
    uint32_t* visited = tour.row(0);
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
    uint32_t* draws = tour.row(0);
    fill_by_blocks<L>(0, tour.distances.n, draws,
                      [&](typename L::U32 block) { return draw_positions(stream, block); });
    alone<L>([&] {
      FOATA_NO_UNROLL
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
    L::for_each(0, n, [&](uint32_t edge) {
      tour.measure(edge);
      tour.edge_bounds[edge] = tour.waiting[edge] = kFar;
    });
    if (tour.distances.sorted_rows > 0) {
      L::for_each(0, n + 1, [&](uint32_t position) {
        tour.distances.copy_point(tour.cities[position], tour.points(), position);
      });
    }
    L::sync();
    return sum_of<L>(tour.edges, n);
  }
};

}  // namespace foata::tsp
