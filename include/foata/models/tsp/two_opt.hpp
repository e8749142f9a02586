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
  static constexpr uint32_t kArrays = 7;

  const Distances<L>& distances;
  uint32_t* cities;  // city 0 at positions 0 and n, then the far city n
  uint32_t* edges;   // zeros from position n on
  uint32_t* legal;   // twice the bound, plus 1 unless examined since the last move
  uint32_t* either;
  uint32_t* rows;  // three

  FOATA_INLINE explicit Tour(const Bench<L>& bench)
      : distances(bench.distances),
        cities(bench.array(0)),
        edges(bench.array(1)),
        legal(bench.array(2)),
        either(bench.array(3)),
        rows(bench.array(4)) {}

  FOATA_INLINE uint32_t* row(uint32_t number) const { return rows + number * distances.pitch; }

  // Measures an edge, and forgets its bounds.
  FOATA_INLINE void renew(uint32_t position) const {
    edges[position] = distances.between(cities[position], cities[position + 1]);
    legal[position] = ~0U;
    either[position] = ~0U / 2;
  }

  FOATA_INLINE void renew_all() const {
    L::for_each(0, distances.n, [&](uint32_t position) { renew(position); });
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

// The search for one move. It starts from an edge that has no bounds.
struct TwoOpt {
  Entry next{~0U, 0};  // the greatest of Tour::legal
  uint32_t gain = 0;   // of the best move so far, which reconnects these two edges
  uint32_t first_edge = 0;
  uint32_t last_edge = 0;

  FOATA_INLINE bool is_settled() const { return next.value <= max(2 * gain, 1U); }

  template <class L>
  FOATA_INLINE void examine_next(const Tour<L>& tour) {
    using U32 = typename L::U32;
    const uint32_t edge = next.index;
    const uint32_t length = tour.edges[edge];
    uint32_t* tail = tour.row(0);
    uint32_t* head = tour.row(1);
    tour.distances.row_in_order(tour.cities[edge], tour.cities, tail);
    tour.distances.row_in_order(tour.cities[edge + 1], tour.cities, head);
    L::sync();

    Extreme<L, Seek::greatest> moves;
    Extreme<L, Seek::greatest> bounds;
    U32 most = 0U;
    for (uint32_t first = 0; first < tour.distances.n; first += L::kWidth) {
      U32 other = L::lane() + first;
      U32 removed = L::load(tour.edges + first) + length;
      U32 straight = min(removed, L::load(tail + first) + L::load(head + first + 1));
      U32 either_gain = removed - min(straight, L::load(head + first) + L::load(tail + first + 1));
      moves.offer(removed - straight, other);
      most = max(most, either_gain);
      L::store(tour.either + first, max(L::load(tour.either + first), either_gain));
      bounds.offer(select(other == edge, U32(0U), L::load(tour.legal + first)), other);
    }
    next = bounds.entry();
    const Entry move = moves.entry();
    const uint32_t either_bound = ~lane_of(L::least(most ^ ~0U), 0);
    alone<L>([&] {
      tour.legal[edge] = 2 * move.value;
      tour.either[edge] = either_bound;
    });
    keep_if_best(move.value, min(edge, move.index), max(edge, move.index));
  }

  // Makes the best move, and starts the search for the next.
  template <class L>
  FOATA_INLINE void move(const Tour<L>& tour) {
    const uint32_t begin = first_edge + 1;
    reverse<L>(begin, last_edge + 1, tour.cities);
    reverse<L>(begin, last_edge, tour.edges, tour.legal, tour.either);
    // The positions of the shorter side are a range, if they may wrap around 2^32.
    const bool is_inside = 2 * (last_edge - begin) < tour.distances.n;
    const uint32_t side_begin = is_inside ? begin : last_edge;
    const uint32_t side_size = is_inside ? last_edge - begin : begin - last_edge;
    for (uint32_t first = 0; first < tour.distances.n; first += L::kWidth) {
      auto is_raised = L::lane() + (first - side_begin) < side_size;
      L::store(
          tour.legal + first,
          select(is_raised, L::load(tour.either + first) << 1, L::load(tour.legal + first)) | 1U);
    }
    alone<L>([&] {
      tour.renew(first_edge);
      tour.renew(last_edge);
    });
    *this = {{~0U, first_edge}};
  }

 private:
  FOATA_INLINE void keep_if_best(uint32_t other_gain, uint32_t first, uint32_t last) {
    const bool is_earlier = (widen(first) << 32 | last) < (widen(first_edge) << 32 | last_edge);
    const bool is_better = other_gain + is_earlier > gain;
    gain = select(is_better, other_gain, gain);
    first_edge = select(is_better, first, first_edge);
    last_edge = select(is_better, last, last_edge);
  }
};

}  // namespace foata::tsp
