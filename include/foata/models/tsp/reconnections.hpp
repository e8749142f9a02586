// A list of ways to reconnect two edges, which stays true as the tour changes.
//
// The tail of edge i is end 2i, and its head is end 2i + 1. An entry joins an end of one edge to an
// end of another, and their other ends to each other. That keeps a single tour, and so is a move,
// when it joins tail to tail or head to head. Reversing just one of the two edges changes this, but
// not the gain.
#pragma once

#include "foata/models/tsp/tour.hpp"

namespace foata::tsp {

// A 2-opt move: its gain, then the complements of its two edges, so that the greater wins.
struct RankedMove {
  uint64_t rank = 0;

  FOATA_INLINE void offer(uint32_t gain, uint32_t one, uint32_t other) {
    rank = max(rank, (widen(gain) << kEdgeBits | (min(one, other) ^ kEdgeMask)) << kEdgeBits |
                         (max(one, other) ^ kEdgeMask));
  }
  FOATA_INLINE uint32_t gain() const { return low(rank >> 2 * kEdgeBits); }
  FOATA_INLINE Reversal reversal() const {
    return {~low(rank >> kEdgeBits) & kEdgeMask, ~low(rank) & kEdgeMask};
  }
};

template <class L>
class Reconnections {
  using U32 = typename L::U32;

 public:
  static constexpr uint32_t kRoomPerCity = 3;  // searches seldom fill two
  static constexpr uint32_t kArrays = 3 * kRoomPerCity;

  FOATA_INLINE Reconnections(const Tour<L>& tour, uint32_t& size)
      : size_(size), room_(kRoomPerCity * tour.distances.pitch), gains_(tour.end()) {}

  FOATA_INLINE bool has_room(uint32_t entries) const { return size_ + entries <= room_; }

  // A gain of 0 takes a place too: later loads would wait for an address that hung on the gain.
  FOATA_INLINE void add(uint32_t gain, uint32_t one_end, uint32_t other_end) const {
    alone<L>([&] {
      gains_[size_] = gain;
      ends(0)[size_] = one_end;
      ends(1)[size_] = other_end;
    });
    ++size_;
  }

  // Follows a reversal, and returns the best move that is then listed.
  FOATA_INLINE RankedMove follow(Reversal reversal) const {
    const uint32_t first_edge = reversal.first_edge;
    const uint32_t last_edge = reversal.last_edge;
    U32 most = 0U;
    uint32_t live = 0;
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < size_; first += L::kWidth) {
      U32 gain = L::load(gains_ + first);
      U32 sides = 0U;
      FOATA_UNROLL
      for (uint32_t k = 0; k < 2; ++k) {
        U32 end = L::load(ends(k) + first);
        gain = select(either(end >> 1 == first_edge, end >> 1 == last_edge), U32(0U), gain);
        end = select(end - 2 * first_edge < 2 * (last_edge - first_edge),
                     2 * (first_edge + last_edge) + 1 - end, end);
        L::store(ends(k) + first, end);
        sides = sides ^ end;
      }
      L::store(gains_ + first, gain);
      most = max(most, select((sides & 1U) == 0U, gain, U32(0U)));
      live += L::count(U32(0U) < gain);
    }
    L::sync();
    const RankedMove best = first_move_gaining(greatest_of<L>(most));
    if (size_ > live + live / 2 + kMaxWidth) compact(live);
    return best;
  }

 private:
  FOATA_INLINE uint32_t* ends(uint32_t k) const { return gains_ + (1 + k) * room_; }

  FOATA_INLINE RankedMove first_move_gaining(uint32_t gain) const {
    RankedMove best;
    if (gain == 0) return best;
    FOATA_NO_UNROLL
    for (std::size_t first = 0; first < size_; first += L::kWidth) {
      auto is_tied = L::load(gains_ + first) == gain;
      for (uint32_t lane; (lane = L::first(is_tied)) < L::kWidth;) {
        const uint32_t one = ends(0)[first + lane];
        const uint32_t other = ends(1)[first + lane];
        if ((one ^ other) % 2 == 0) best.offer(gain, one / 2, other / 2);
        is_tied = both(is_tied, lane < L::lane());
      }
    }
    return best;
  }

  FOATA_INLINE void compact(uint32_t live) const {
    alone<L>([&, size = size_] {
      FOATA_NO_UNROLL
      for (uint32_t from = 0, to = 0; from < size; ++from) {
        const uint32_t gain = gains_[from];
        gains_[from] = 0;
        gains_[to] = gain;
        ends(0)[to] = ends(0)[from];
        ends(1)[to] = ends(1)[from];
        to += gain > 0;
      }
    });
    size_ = live;
  }

  uint32_t& size_;
  uint32_t room_;
  uint32_t* gains_;  // 0 once either edge is gone, and past the last entry
};

}  // namespace foata::tsp
