// Or-opt: the best move of one to three consecutive cities to another edge, forwards or reversed.
// Ties go to the shorter segment, then the earlier one, then the earlier edge, then forwards.
//
// A city is the centre of four segments, whichever way the tour runs: itself, itself with either
// neighbour, and with both. Each move is within the bound of a centre of its segment, and centres
// are examined in decreasing order of bound. A new edge takes away the bounds of the centres beside
// it, and raises the others to what they might gain by moving there.
#pragma once

#include "foata/models/tsp/tour.hpp"

namespace foata::tsp {

class OrOpt {
  static constexpr uint32_t kUnknown = 1U << 31;
  static constexpr uint32_t kOnNewEdge = kUnknown + 1;
  static constexpr int kTargetBits = kEdgeBits + 1;  // twice the edge, plus 1 if reversed
  static constexpr uint32_t kTargetMask = (1U << kTargetBits) - 1;

 public:
  FOATA_INLINE bool is_settled() const { return is_open_ && next_.value < max(gain_, 1U); }
  FOATA_INLINE uint32_t gain() const { return gain_; }

  // For a change to the tour that is not followed.
  FOATA_INLINE void forget() { has_bounds_ = false; }

  template <class L>
  FOATA_INLINE void examine_next(const Tour<L>& tour) {
    if (is_open_) {
      examine(tour, next_.index, next_.value == kOnNewEdge);
    } else {
      open(tour);
    }
    L::sync();
    next_ = tour.greatest_waiting();
  }

  // The best move swaps its segment with the cities that it passes, by two or three reversals.
  FOATA_INLINE uint32_t reversals() const { return order_ % 2 == 0 ? 3 : 2; }
  FOATA_INLINE Reversal reversal(uint32_t number) const {
    const uint32_t after = (low(order_) & kTargetMask) / 2 + 1;
    const uint32_t begin = low(order_ >> kTargetBits) & kEdgeMask;
    const uint32_t size = low(order_ >> (kTargetBits + kEdgeBits));
    const bool is_later = after > begin;
    const uint32_t from = is_later ? begin : after;
    const uint32_t to = is_later ? after : begin + size;
    const uint32_t middle = is_later ? to - size : from + size;
    if (number == 0) return {from - 1, to - 1};
    return is_later == (number == 1) ? Reversal{from - 1, middle - 1}
                                     : Reversal{middle - 1, to - 1};
  }

  template <class L>
  FOATA_INLINE void follow(const Tour<L>& tour, Reversal reversal) {
    is_open_ = false;
    if (!has_bounds_) return;
    reverse(L{}, tour.segment_bounds, reversal.first_edge + 1, reversal.last_edge + 1);
    reverse(L{}, tour.savings, reversal.first_edge + 1, reversal.last_edge + 1);
    const auto mark = [&](uint32_t edge) {
      L::sync();
      L::for_each(max(edge, 1U) - 1, min(edge + 3, tour.distances.n), [&](uint32_t centre) {
        uint32_t& bound = tour.segment_bounds[centre];
        bound = max(bound, centre - edge < 2 ? kOnNewEdge : kUnknown);
      });
    };
    mark(reversal.first_edge);
    mark(reversal.last_edge);
    L::sync();
  }

 private:
  template <class L>
  FOATA_INLINE void open(const Tour<L>& tour) {
    if (!has_bounds_) {
      L::for_each(0, tour.distances.n,
                  [&](uint32_t centre) { tour.segment_bounds[centre] = kUnknown; });
      L::sync();
    }
    tour.wait_for_all(tour.segment_bounds);
    has_bounds_ = is_open_ = true;
    gain_ = 0;
  }

  template <class L>
  FOATA_INLINE void examine(const Tour<L>& tour, uint32_t centre, bool is_on_new_edge) {
    const uint32_t n = tour.distances.n;
    const uint32_t first_row = max(centre, 1U) - 1;
    tour.template fill_rows<3>(first_row);
    if (is_on_new_edge) raise_bounds(tour, centre, tour.row(centre - first_row));

    // In the order of ties, the segments start at centre - (k & 1) and end at centre + k / 2.
    Extreme<L, Seek::greatest> moves;
    uint32_t saving = 0;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
      const uint32_t last = centre + k / 2;
      if (centre <= k % 2 || last >= n || size_of(k) + 2 > n) continue;
      saving = max(saving, offer_targets(tour, centre - k % 2, last, tour.row(1 - k % 2),
                                         k << kTargetBits, moves));
    }
    const Entry move = moves.entry();
    alone<L>([&] {
      tour.segment_bounds[centre] = move.value;
      tour.savings[centre] = saving;
    });
    tour.stop_waiting(centre);

    const uint32_t k = move.index >> kTargetBits;
    const uint64_t order = widen(size_of(k) << kEdgeBits | ((centre - k % 2) & kEdgeMask))
                               << kTargetBits |
                           (move.index & kTargetMask);
    if (move.value + (order < order_) <= gain_) return;
    gain_ = move.value;
    order_ = order;
  }

  static FOATA_INLINE uint32_t size_of(uint32_t k) { return 1 + k % 2 + k / 2; }

  // `front` is the row of the segment's first city. Returns what taking the segment out saves.
  template <class L>
  static FOATA_INLINE uint32_t offer_targets(const Tour<L>& tour, uint32_t start, uint32_t last,
                                             const uint32_t* front, uint32_t tag,
                                             Extreme<L, Seek::greatest>& moves) {
    using U32 = typename L::U32;
    const uint32_t* back = front + (last - start) * tour.distances.pitch;
    const uint32_t opened = tour.edges[start - 1] + tour.edges[last];
    const uint32_t closed = tour.distances.between(tour.cities[start - 1], tour.cities[last + 1]);
    U32 edge = L::lane();
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < tour.distances.n;
         first += L::kWidth, edge = edge + L::kWidth) {
      U32 removed = L::load(tour.edges + first) + opened;
      U32 forwards = L::load(front + first) + load_after(L{}, back + first);
      U32 reversed = L::load(back + first) + load_after(L{}, front + first);
      U32 gain = removed - min(removed, min(forwards, reversed) + closed);
      moves.offer(select(last + 1 - start < edge - (start - 1), gain, U32(0U)),
                  increment_if(reversed < forwards, edge + edge + tag));
    }
    return opened - min(opened, closed);
  }

  // To cover every move to this edge, from the rows of its two cities. Tour::savings has the most
  // that any segment of a centre saves.
  template <class L>
  static FOATA_INLINE void raise_bounds(const Tour<L>& tour, uint32_t edge, const uint32_t* tail) {
    using U32 = typename L::U32;
    const uint32_t* head = tail + tour.distances.pitch;
    const uint32_t length = tour.edges[edge];
    FOATA_NO_UNROLL
    for (uint32_t first = 1; first < tour.distances.n; first += L::kWidth) {
      const auto nearest = [&](const uint32_t* row) {
        return min(L::load(row + first), min(L::load(row + first - 1), L::load(row + first + 1)));
      };
      U32 removed = L::load(tour.savings + first) + length;
      U32 gain = removed - min(removed, nearest(tail) + nearest(head));
      gain = select(L::lane() + first < tour.distances.n, gain, U32(0U));
      L::store(tour.segment_bounds + first, max(L::load(tour.segment_bounds + first), gain));
      L::store(tour.waiting + first, max(L::load(tour.waiting + first), gain));
    }
  }

  Entry next_;          // the greatest of Tour::waiting
  uint64_t order_ = 0;  // of the best move so far: its segment's size and start, then its target
  uint32_t gain_ = 0;
  bool is_open_ = false;  // the search has begun on the tour as it is
  bool has_bounds_ = false;
};

}  // namespace foata::tsp
