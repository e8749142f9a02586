// 2-opt, taking the best move each time, in about ten rows of work a move where the plain scan
// takes n / 2.
//
// Edge i joins tour[i] and tour[i + 1]. Two edges can be reconnected in two ways, of which one
// keeps a single tour; which one changes when a move reverses one edge and not the other. Two
// bounds on gains are kept by edge:
//
//   either  covers both ways, with every other edge. A reversal leaves it true.
//   legal   a legal move is covered by this bound of at least one of its two edges. After a
//           reversal, it is raised to `either` on the shorter side.
//
// Edges are examined in decreasing order of `legal`, which makes both their bounds exact, until no
// bound left could beat or tie the best move found.
#pragma once

#include "foata/models/tsp/task.hpp"

namespace foata::tsp {

// The arrays of a search, by position in the tour.
template <class L>
struct Tour {
  static constexpr uint32_t kArrays = 12;

  const Distances<L>& distances;
  uint32_t* cities;  // city 0 at positions 0 and n, then the far city n
  uint32_t* edges;   // this and the bounds have zeros from position n on
  uint32_t* legal;
  uint32_t* either;
  uint32_t* waiting;  // as `legal`, but 0 for the edges examined since the last move
  uint32_t* rows;     // three

  FOATA_INLINE explicit Tour(const Bench<L>& bench)
      : distances(bench.distances),
        cities(bench.array(0)),
        edges(bench.array(1)),
        legal(bench.array(2)),
        either(bench.array(3)),
        waiting(bench.array(4)),
        rows(bench.array(5)) {}

  FOATA_INLINE uint32_t* row(uint32_t number) const { return rows + number * distances.pitch; }
  // The cities' points follow the rows, if the distances sort them.
  FOATA_INLINE uint32_t* points(uint32_t number = 0) const { return row(3 + number); }

  // From the cities at N positions, into as many rows.
  template <std::size_t N>
  FOATA_INLINE void fill_rows(uint32_t position, uint32_t first_row) const {
    distances.template rows_in_order<N>(cities, points(), position, row(first_row));
  }

  FOATA_INLINE void measure(uint32_t position) const {
    edges[position] = distances.between(cities[position], cities[position + 1]);
  }

  // Measures an edge, and forgets its bounds.
  FOATA_INLINE void renew(uint32_t position) const {
    measure(position);
    legal[position] = either[position] = waiting[position] = kFar;
  }

  FOATA_INLINE void renew_all() const {
    L::for_each(0, distances.n, [&](uint32_t position) { renew(position); });
    if (distances.sorts_points) {
      L::for_each(0, distances.n + 1, [&](uint32_t position) {
        distances.copy_point(cities[position], points(), position);
      });
    }
    L::sync();
  }
};

// The entries [begin, end) of each array.
template <class L, class... Arrays>
FOATA_INLINE void reverse(uint32_t begin, uint32_t end, Arrays... arrays) {
  L::for_each(0, (end - begin) / 2, [&](uint32_t k) {
    const auto swap = [&](uint32_t* array) {
      const uint32_t kept = array[begin + k];
      array[begin + k] = array[end - 1 - k];
      array[end - 1 - k] = kept;
    };
    (swap(arrays), ...);
  });
  L::sync();
}

// By a whole vector, since a load that overlaps a narrower store must wait for the cache.
template <class L>
FOATA_INLINE void set_entry(uint32_t* array, uint32_t index, typename L::U32 value) {
  uint32_t* block = array + index / L::kWidth * L::kWidth;
  auto is_here = L::lane() == index % L::kWidth;
  L::store_changed(block, select(is_here, value, L::load(block)), is_here);
}

// The search for one move. It starts from an edge that has no bounds.
struct TwoOpt {
  static constexpr int kEdgeBits = 17;
  static constexpr uint32_t kEdgeMask = (1U << kEdgeBits) - 1;
  // Up to here, the plain scan is quicker than keeping bounds. Such instances have a matrix.
  static constexpr uint32_t kMostCitiesToScan = 40;

  Entry next{kFar, 0};  // the greatest of Tour::waiting
  // The best move so far: its gain, then the complements of its two edges, so that the greater
  // wins.
  uint64_t best = 0;

  FOATA_INLINE uint32_t gain() const { return low(best >> 2 * kEdgeBits); }
  FOATA_INLINE bool is_settled() const { return next.value < max(gain(), 1U); }

  // Makes the best move, and returns whether there was one. Bounds are not kept.
  template <class L>
  static FOATA_INLINE bool scan_and_move(const Tour<L>& tour) {
    using U32 = typename L::U32;
    const Distances<L>& distances = tour.distances;
    const uint32_t size = distances.row_size();
    Extreme<L, Seek::greatest> moves;
    for (uint32_t edge = 0; edge + 2 < distances.n; ++edge) {
      const uint32_t* tail = distances.matrix_row(tour.cities[edge]);
      const uint32_t* head = distances.matrix_row(tour.cities[edge + 1]);
      // A lane whose edge is the earlier repeats a pair, and loses the tie.
      FOATA_NO_UNROLL
      for (uint32_t first = (edge + 2) / L::kWidth * L::kWidth; first < distances.n;
           first += L::kWidth) {
        U32 removed = L::load(tour.edges + first) + tour.edges[edge];
        U32 added = look_up(tail, size, L::load(tour.cities + first)) +
                    look_up(head, size, L::load(tour.cities + first + 1));
        moves.offer(removed - min(removed, added), L::lane() + (first + (edge << kEdgeBits)));
      }
    }
    const Entry move = moves.entry();
    if (move.value == 0) return false;
    L::sync();
    reverse<L>((move.index >> kEdgeBits) + 1, (move.index & kEdgeMask) + 1, tour.cities);
    L::for_each(0, distances.n, [&](uint32_t edge) { tour.measure(edge); });
    return true;
  }

  template <class L>
  FOATA_INLINE void examine_next(const Tour<L>& tour) {
    using U32 = typename L::U32;
    const uint32_t edge = next.index;
    // This comes first, and needs no gain, so that a processor can overlap one edge with the next.
    next = greatest_after(tour, edge);
    const uint32_t length = tour.edges[edge];
    uint32_t* tail = tour.row(0);
    uint32_t* head = tour.row(1);
    tour.template fill_rows<2>(edge, 0);

    Extreme<L, Seek::greatest> moves;
    U32 most = 0U;
    U32 other = L::lane();
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < tour.distances.n;
         first += L::kWidth, other = other + L::kWidth) {
      U32 removed = L::load(tour.edges + first) + length;
      U32 straight = min(removed, L::load(tail + first) + load_after(L{}, head + first));
      U32 either_gain =
          removed - min(straight, L::load(head + first) + load_after(L{}, tail + first));
      moves.offer(removed - straight, other);
      most = max(most, either_gain);
      L::store(tour.either + first, max(L::load(tour.either + first), either_gain));
    }
    const Entry move = moves.entry();
    set_entry<L>(tour.either, edge, L::least(most ^ ~0U) ^ ~0U);
    alone<L>([&] { tour.legal[edge] = move.value; });
    best = max(best, (widen(move.value) << kEdgeBits | (min(edge, move.index) ^ kEdgeMask))
                             << kEdgeBits |
                         (max(edge, move.index) ^ kEdgeMask));
  }

  // Makes the best move, and starts the search for the next.
  template <class L>
  FOATA_INLINE void move(const Tour<L>& tour) {
    const uint32_t first_edge = ~low(best >> kEdgeBits) & kEdgeMask;
    const uint32_t last_edge = ~low(best) & kEdgeMask;
    const uint32_t begin = first_edge + 1;
    reverse<L>(begin, last_edge + 1, tour.cities);
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
      if (tour.distances.sorts_points) reverse<L>(begin, last_edge + 1, tour.points(k));
    }
    reverse<L>(begin, last_edge, tour.edges, tour.legal, tour.either);
    alone<L>([&] {
      tour.renew(first_edge);
      tour.renew(last_edge);
    });
    // The positions of the shorter side are a range, if they may wrap around 2^32.
    const bool is_inside = 2 * (last_edge - begin) < tour.distances.n;
    const uint32_t side_begin = is_inside ? begin : last_edge;
    const uint32_t side_size = is_inside ? last_edge - begin : begin - last_edge;
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first < tour.distances.n; first += L::kWidth) {
      auto bound = select(L::lane() + (first - side_begin) < side_size,
                          L::load(tour.either + first), L::load(tour.legal + first));
      L::store(tour.legal + first, bound);
      L::store(tour.waiting + first, bound);
    }
    *this = {{kFar, first_edge}};
  }

 private:
  // Takes an edge off those that wait.
  template <class L>
  static FOATA_INLINE Entry greatest_after(const Tour<L>& tour, uint32_t edge) {
    using U32 = typename L::U32;
    set_entry<L>(tour.waiting, edge, 0U);
    Extreme<L, Seek::greatest> bounds;
    U32 other = L::lane();
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < tour.distances.n;
         first += L::kWidth, other = other + L::kWidth) {
      bounds.offer(L::load(tour.waiting + first), other);
    }
    return bounds.entry();
  }
};

}  // namespace foata::tsp
