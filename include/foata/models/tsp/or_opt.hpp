// Or-opt: the best move of one to three consecutive cities to another edge, forwards or reversed.
// Ties go to the shorter segment, then the earlier one, then the earlier edge, then forwards.
#pragma once

#include "foata/models/tsp/two_opt.hpp"

namespace foata::tsp {

// The search for one move.
struct OrOpt {
  static constexpr uint32_t kLongestSegment = 3;

  uint32_t last = 0;  // segments that end up to this position have been examined
  uint32_t gain = 0;  // of the best move so far
  uint32_t size = 0;
  uint32_t begin = 0;
  uint32_t target = 0;  // twice the edge, plus 1 if the segment is reversed

  FOATA_INLINE bool is_settled(uint32_t n) const { return last + 1 == n; }

  template <class L>
  FOATA_INLINE void examine_next(const Tour<L>& tour) {
    ++last;
    tour.template fill_rows<1>(last, last % kLongestSegment);
    const uint32_t longest = min(kLongestSegment, min(last, tour.distances.n - 2));
    FOATA_NO_UNROLL
    for (uint32_t cities = 1; cities <= longest; ++cities) {
      const uint32_t start = last + 1 - cities;
      const Entry move = best_target(tour, start, cities);
      if (move.value + (cities < size) <= gain) continue;
      gain = move.value;
      size = cities;
      begin = start;
      target = move.index;
    }
  }

  // The segment and the cities that it passes swap places, by reversals.
  template <class L>
  FOATA_INLINE void move(const Tour<L>& tour) const {
    const uint32_t after = target / 2 + 1;
    const bool is_later = after > begin;
    const uint32_t from = is_later ? begin : after;
    const uint32_t to = is_later ? after : begin + size;
    const uint32_t segment = is_later ? to - size : from;
    const uint32_t passed = is_later ? from : from + size;
    reverse<L>(from, to, tour.cities);
    reverse<L>(passed, passed + to - from - size, tour.cities);
    if (target % 2 == 0) reverse<L>(segment, segment + size, tour.cities);
    tour.renew_all();
  }

 private:
  template <class L>
  FOATA_INLINE Entry best_target(const Tour<L>& tour, uint32_t start, uint32_t cities) const {
    using U32 = typename L::U32;
    const uint32_t* front = tour.row(start % kLongestSegment);
    const uint32_t* back = tour.row(last % kLongestSegment);
    const uint32_t opened = tour.edges[start - 1] + tour.edges[last];
    const uint32_t closed = tour.distances.between(tour.cities[start - 1], tour.cities[last + 1]);
    Extreme<L, Seek::greatest> moves;
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first < tour.distances.n; first += L::kWidth) {
      U32 edge = L::lane() + first;
      U32 removed = L::load(tour.edges + first) + opened;
      U32 forwards = L::load(front + first) + load_after(L{}, back + first);
      U32 reversed = L::load(back + first) + load_after(L{}, front + first);
      U32 own_gain = removed - min(removed, min(forwards, reversed) + closed);
      moves.offer(select(cities < edge - (start - 1), own_gain, U32(0U)),
                  increment_if(reversed < forwards, edge + edge));
    }
    return moves.entry();
  }
};

}  // namespace foata::tsp
