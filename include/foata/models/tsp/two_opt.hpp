// 2-opt, taking the best move each time, in about four rows of work a move where the plain scan
// takes n / 2.
//
// Every reconnection of two edges that gains, whether or not it is now a move, is either listed or
// within the bound of one of its edges. A reversal keeps that true, and its two new edges have no
// bounds. Edges are examined in decreasing order of bound, until none could beat or tie the best
// move known. Examining an edge lists the best of what it alone covers, and lowers its bound to the
// rest.
#pragma once

#include "foata/models/tsp/reconnections.hpp"

namespace foata::tsp {

struct TwoOpt {
  Entry next{kFar, 0};  // the greatest of Tour::waiting
  RankedMove best;
  uint32_t listed = 0;

  FOATA_INLINE bool is_settled() const { return next.value < max(best.gain(), 1U); }

  template <class L>
  FOATA_INLINE void examine_next(const Tour<L>& tour) {
    using U32 = typename L::U32;
    const uint32_t edge = next.index;
    const uint32_t bound = next.value;
    // This comes first, and needs no gain, so that a processor can overlap one edge with the next.
    tour.stop_waiting(edge);
    next = tour.greatest_waiting();
    const uint32_t length = tour.edges[edge];
    const uint32_t* tail = tour.row(0);
    const uint32_t* head = tour.row(1);
    tour.template fill_rows<2>(edge);

    Extreme<L, Seek::greatest> moves;
    Extreme<L, Seek::greatest> splits;
    U32 rest = 0U;
    U32 other = L::lane();
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < tour.distances.n;
         first += L::kWidth, other = other + L::kWidth) {
      U32 removed = L::load(tour.edges + first) + length;
      U32 others_bound = L::load(tour.waiting + first);
      const auto offer = [&](Extreme<L, Seek::greatest>& extreme, U32 added) {
        // A loss wraps around to above the bound.
        U32 gain = removed - added;
        gain = select(both(others_bound < gain, gain < bound + 1), gain, U32(0U));
        rest = max(rest, min(gain, extreme.values()));
        extreme.offer(gain, other);
      };
      offer(moves, L::load(tail + first) + load_after(L{}, head + first));
      offer(splits, L::load(head + first) + load_after(L{}, tail + first));
    }
    const Entry move = moves.entry(tour.distances.city_bits);
    const Entry split = splits.entry(tour.distances.city_bits);
    best.offer(move.value, edge, move.index);

    rest = max(rest, select(moves.indices() == move.index, U32(0U), moves.values()));
    rest = max(rest, select(splits.indices() == split.index, U32(0U), splits.values()));
    uint32_t lowered = greatest_of<L>(rest);
    const Reconnections<L> list(tour, listed);
    if (list.has_room(2)) {
      list.add(move.value > lowered ? move.value : 0, 2 * edge, 2 * move.index);
      list.add(split.value > lowered ? split.value : 0, 2 * edge + 1, 2 * split.index);
    } else {
      lowered = max(move.value, split.value);
    }
    alone<L>([&] { tour.edge_bounds[edge] = lowered; });
  }

  // Follows a reversal, and starts the search for the next move.
  template <class L>
  FOATA_INLINE void follow(const Tour<L>& tour, Reversal reversal) {
    reverse(L{}, tour.edge_bounds, reversal.first_edge + 1, reversal.last_edge);
    alone<L>([&] {
      tour.edge_bounds[reversal.first_edge] = tour.edge_bounds[reversal.last_edge] = kFar;
    });
    best = Reconnections<L>(tour, listed).follow(reversal);
    tour.wait_for_all(tour.edge_bounds);
    next = {kFar, reversal.first_edge};
  }
};

}  // namespace foata::tsp
