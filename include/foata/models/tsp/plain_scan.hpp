// 2-opt by trying every pair of edges for each move, from a matrix with short rows.
#pragma once

#include "foata/models/tsp/tour.hpp"

namespace foata::tsp {

// Up to here, this is quicker than keeping bounds. It goes further where registers hold a row.
template <class L>
inline constexpr uint32_t kMostCitiesToScan =
    std::is_same_v<decltype(short_table<64>(L{}, nullptr)), MemoryTable> ? 31 : 63;

// For fewer than kSize cities. Makes up to `most_moves` moves, and returns how many.
template <uint32_t kSize, class L>
FOATA_INLINE uint32_t scan_and_move(const Tour<L>& tour, uint32_t most_moves) {
  using U32 = typename L::U32;
  const uint32_t n = tour.distances.n;
  const uint32_t* matrix = tour.distances.matrix_row(0);
  const auto table = [](const uint32_t* words) { return short_table<kSize>(L{}, words); };
  constexpr int kBits = std::countr_zero(kSize);
  // Each is the cities, and then the edges.
  uint32_t* cities = tour.cities;
  uint32_t* spare = tour.row(0);
  const uint32_t to_edges = tour.distances.pitch;
  uint32_t made = 0;
  for (; made < most_moves; ++made) {
    auto city_at = table(cities);
    auto length_at = table(cities + to_edges);
    Extreme<L, Seek::greatest> moves;
    // Lanes take the later edge. One whose edge is the earlier repeats a pair, and loses the tie.
    FOATA_NO_UNROLL
    for (uint32_t end = n, first = 0; end > 2; end = first) {
      first = end - min(end, L::kWidth);
      U32 pair = min(L::lane() + first, U32(n - 1));
      U32 tails = city_at[pair];
      U32 heads = city_at[pair + 1U];
      U32 removed = length_at[pair] + kFar;
      const uint32_t* tail_row = matrix;
      U32 to_tails = table(tail_row)[tails];
      Extreme<L, Seek::least> costs;
      FOATA_NO_UNROLL
      for (std::size_t edge = 0; edge + 2 < end; ++edge, pair = pair + kSize) {
        const std::size_t head = cities[edge + 1];
        const uint32_t* head_row = matrix + head * kSize;
        auto from_head = table(head_row);
        costs.offer(to_tails + kFar - tail_row[head] + from_head[heads], pair);
        to_tails = from_head[tails];
        tail_row = head_row;
      }
      moves.offer_unordered(removed - min(removed, costs.values()), costs.indices());
    }
    const Entry move = moves.entry(2 * kBits);
    if (move.value == 0) break;

    const uint32_t one = move.index / kSize;
    const uint32_t other = move.index % kSize;
    const uint32_t between_tails = matrix[cities[one] * kSize + cities[other]];
    const uint32_t between_heads = matrix[cities[one + 1] * kSize + cities[other + 1]];
    FOATA_UNROLL
    for (uint32_t first = 0; first < kSize; first += L::kWidth) {
      U32 position = L::lane() + first;
      auto turns = position - one - 1U < other - one;
      U32 mirror = one + other - position;
      L::store(spare + first, city_at[select(turns, mirror + 1U, position)]);
      U32 length = length_at[select(turns, mirror, position)];
      length = select(position == one, U32(between_tails), length);
      L::store(spare + to_edges + first, select(position == other, U32(between_heads), length));
    }
    L::sync();
    std::swap(cities, spare);
  }
  L::sync();
  for (uint32_t first = 0; first < kSize; first += L::kWidth) {
    L::store(tour.cities + first, L::load(cities + first));
    L::store(tour.edges + first, L::load(cities + to_edges + first));
  }
  return made;
}

}  // namespace foata::tsp
