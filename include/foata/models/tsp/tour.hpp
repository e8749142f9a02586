// The arrays of a local search, by position in the tour. Edge i joins positions i and i + 1.
#pragma once

#include "foata/models/tsp/task.hpp"

namespace foata::tsp {

inline constexpr int kEdgeBits = 17;
inline constexpr uint32_t kEdgeMask = (1U << kEdgeBits) - 1;

// Of the cities between two edges.
struct Reversal {
  uint32_t first_edge = 0;
  uint32_t last_edge = 0;
};

template <class L>
struct Tour {
  using U32 = typename L::U32;
  static constexpr uint32_t kArrays = 13;

  const Distances<L>& distances;
  uint32_t* cities;  // city 0 at positions 0 and n, then the far city n
  uint32_t* edges;   // this and the next two have zeros from position n on
  // Of the search for one move: a bound on the gain at each position that it has yet to examine.
  uint32_t* waiting;
  uint32_t* edge_bounds;     // 2-opt's
  uint32_t* segment_bounds;  // Or-opt's, like the next
  uint32_t* savings;
  uint32_t* rows;  // three

  FOATA_INLINE explicit Tour(const Bench<L>& bench)
      : distances(bench.distances),
        cities(bench.array(0)),
        edges(bench.array(1)),
        waiting(bench.array(2)),
        edge_bounds(bench.array(3)),
        segment_bounds(bench.array(4)),
        savings(bench.array(5)),
        rows(bench.array(6)) {}

  FOATA_INLINE uint32_t* row(uint32_t number) const { return rows + number * distances.pitch; }
  FOATA_INLINE uint32_t* points(uint32_t number = 0) const { return row(3 + number); }
  // Past the kArrays.
  FOATA_INLINE uint32_t* end() const { return points(4); }

  // From the cities at N positions, into as many rows.
  template <std::size_t N>
  FOATA_INLINE void fill_rows(uint32_t position) const {
    distances.template rows_in_order<N>(cities, points(), position, rows);
  }

  FOATA_INLINE void measure(uint32_t edge) const {
    edges[edge] = distances.between(cities[edge], cities[edge + 1]);
  }

  // Leaves the bounds to the searches that keep them.
  FOATA_INLINE void apply(Reversal reversal) const {
    const auto [first, last] = reversal;
    const uint32_t first_length = distances.between(cities[first], cities[last]);
    const uint32_t last_length = distances.between(cities[first + 1], cities[last + 1]);
    L::sync();
    reverse(L{}, cities, first + 1, last + 1);
    reverse(L{}, edges, first + 1, last);
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < distances.sorted_rows; ++k)
      reverse(L{}, points(k), first + 1, last + 1);
    alone<L>([&] {
      edges[reversal.first_edge] = first_length;
      edges[reversal.last_edge] = last_length;
    });
  }

  FOATA_INLINE void wait_for_all(const uint32_t* bounds) const {
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < distances.n; first += L::kWidth)
      L::store(waiting + first, L::load(bounds + first));
  }

  // By a whole vector, since a load that overlaps a narrower store must wait for the cache.
  FOATA_INLINE void stop_waiting(uint32_t position) const {
    uint32_t* block = waiting + position / L::kWidth * L::kWidth;
    auto is_here = L::lane() == position % L::kWidth;
    L::store_changed(block, select(is_here, U32(0U), L::load(block)), is_here);
  }

  FOATA_INLINE Entry greatest_waiting() const {
    Extreme<L, Seek::greatest> bounds;
    U32 position = L::lane();
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < distances.n;
         first += L::kWidth, position = position + L::kWidth) {
      bounds.offer(L::load(waiting + first), position);
    }
    return bounds.entry(distances.city_bits);
  }
};

}  // namespace foata::tsp
