// TourSearch's 2-opt from a random start, for so few cities that it pays to give each lane a
// sample.
#pragma once

#include "foata/models/tsp/tour_search.hpp"

namespace foata::tsp {

struct TinySearch {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = TourSearch::kValues;
  static constexpr uint32_t kMostCities = 14;

  Metric metric;
  uint32_t most_moves = ~0U;
  bool stores_tour = false;

  template <class L>
  struct State {
    typename L::U64 tour = uint64_t{0};  // four bits for the city at each position
    typename L::U64 start_length = uint64_t{0};
    typename L::U64 length = uint64_t{0};
    typename L::U32 moves = 0U;
  };

  uint64_t steps() const { return 1; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t /*begin*/,
                            uint64_t /*end*/) const {
    using U32 = typename L::U32;
    alignas(64) Table<L, round_up(kMostCities * (kMostCities - 1) / 2, 4U)> distances;
    draw_distances<L>(context, distances.data());
    state.tour = draw_tour<L>(context.stream);
    for (uint32_t round = 0;; ++round) {
      U32 gain = 0U;
      U32 edges = 0U;
      state.length = scan<L>(distances.data(), state.tour, gain, edges);
      if (round == 0) state.start_length = state.length;
      if (round == most_moves || L::count(U32(0U) < gain) == 0) break;
      state.moves = increment_if(U32(0U) < gain, state.moves);
      state.tour = reversed(state.tour, edges >> 4, edges & 15U);
    }
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, kValues> finish(const C& context,
                                                       const State<L>& state) const {
    const uint32_t stored = stores_tour ? metric.n : 0;
    FOATA_NO_UNROLL
    for (uint32_t position = 0; position < stored; ++position)
      L::store_in_object(context, position, city_at(state.tour, position) + 1U);
    return {state.length, state.start_length, widen(state.moves)};
  }

 private:
  // A vector for each entry.
  template <class L, uint32_t kEntries>
  using Table = std::array<uint32_t, kEntries * L::kWidth>;

  template <class U64>
  static FOATA_INLINE auto city_at(U64 tour, uint32_t position) {
    return low(tour >> static_cast<int>(4 * position)) & 15U;
  }

  // By pair, in the order of random weights.
  template <class L, class C>
  FOATA_INLINE void draw_distances(const C& context, uint32_t* distances) const {
    const uint32_t n = metric.n;
    const bool has_weights = metric.origin == Metric::Origin::random_weights;
    const bool has_points = metric.origin == Metric::Origin::random_points;
    alignas(64) Table<L, 2 * kMostCities> points;
    uint32_t* words = has_points ? points.data() : distances;
    const uint32_t count = has_points ? 2 * n : has_weights ? metric.first_pair(n) : 0;
    FOATA_NO_UNROLL
    for (uint32_t word = 0; word < count; word += 4) {
      auto block = context.stream.block(Purpose::leading_bits, word / 4);
      // Adding 1 to every coordinate changes no distance.
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k)
        L::store(words + (word + k) * L::kWidth, (low(block[k]) >> kSpareBits) + 1U);
    }
    if (has_weights) return;
    FOATA_NO_UNROLL
    for (uint32_t one = 0; one < n; ++one) {
      FOATA_NO_UNROLL
      for (uint32_t other = one + 1; other < n; ++other, distances += L::kWidth) {
        const auto along = [&](uint32_t axis) {
          return L::load(words + (2 * one + axis) * L::kWidth) -
                 L::load(words + (2 * other + axis) * L::kWidth);
        };
        if (has_points) {
          L::store(distances, rounded_hypotenuse(along(0), along(1)));
        } else {
          L::store(distances, context.tables[one * metric.stride() + other]);
        }
      }
    }
  }

  template <class L, class S>
  FOATA_INLINE typename L::U64 draw_tour(const S& stream) const {
    using U64 = typename L::U64;
    U64 tour = uint64_t{1} << 4;
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first < metric.n; first += 4) {
      auto draws = draw_positions(stream, first / 4);
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        const uint32_t city = first + k;
        if (city < 2 || city >= metric.n) continue;
        U64 place = widen((draws[k] + 1U) << 2);
        tour = tour | widen(city) << 4 * city;
        U64 change = ((tour >> place) & uint64_t{15}) ^ widen(city);
        tour = tour ^ (change << place) ^ (change << static_cast<int>(4 * city));
      }
    }
    return tour;
  }

  // Returns the length. Raises `gain` to the best move's, whose two edges get four bits each.
  template <class L>
  FOATA_INLINE typename L::U64 scan(const uint32_t* distances, typename L::U64 tour,
                                    typename L::U32& gain, typename L::U32& edges) const {
    using U32 = typename L::U32;
    const uint32_t n = metric.n;
    const auto between = [&](U32 one, U32 other) {
      U32 lower = min(one, other);
      U32 pair = ((lower * (2 * n - 3 - lower)) >> 1) + max(one, other) - 1U;
      return gather(distances, pair * L::kWidth + L::lane());
    };
    alignas(64) Table<L, kMostCities> lengths;
    // To each position, from city 0 and from the head of the last edge scanned.
    alignas(64) Table<L, kMostCities> from_start;
    alignas(64) Table<L, kMostCities> from_head;
    typename L::U64 length = uint64_t{0};
    FOATA_NO_UNROLL
    for (uint32_t edge = 0; edge < n; ++edge) {
      U32 own = between(city_at(tour, edge), city_at(tour, edge + 1));
      L::store(&lengths[edge * L::kWidth], own);
      length = length + widen(own);
    }
    L::store(&from_start[(n - 1) * L::kWidth], L::load(&lengths[(n - 1) * L::kWidth]));
    FOATA_NO_UNROLL
    for (uint32_t last = 2; last + 1 < n; ++last)
      L::store(&from_start[last * L::kWidth], between(0U, city_at(tour, last)));
    FOATA_NO_UNROLL
    for (uint32_t first = 0; first + 2 < n; ++first) {
      const uint32_t* from_tail = first == 0 ? from_start.data() : from_head.data();
      U32 head = city_at(tour, first + 1);
      U32 own = L::load(&lengths[first * L::kWidth]);
      U32 tails_apart = L::load(from_tail + (first + 2) * L::kWidth);
      const auto offer = [&](uint32_t last, U32 heads_apart) {
        U32 removed = own + L::load(&lengths[last * L::kWidth]);
        U32 saved = removed - min(removed, tails_apart + heads_apart);
        edges = select(gain < saved, U32(first << 4 | last), edges);
        gain = max(gain, saved);
      };
      FOATA_NO_UNROLL
      for (uint32_t next = first + 3; next < n; ++next) {
        U32 heads_apart = between(head, city_at(tour, next));
        offer(next - 1, heads_apart);
        tails_apart = L::load(from_tail + next * L::kWidth);
        L::store(&from_head[next * L::kWidth], heads_apart);
      }
      if (first > 0) offer(n - 1, L::load(&from_start[(first + 1) * L::kWidth]));
    }
    return length;
  }

  template <class U64, class U32>
  FOATA_INLINE U64 reversed(U64 tour, U32 first_edge, U32 last_edge) const {
    U64 mirrored = uint64_t{0};
    FOATA_NO_UNROLL
    for (uint32_t position = 1; position < metric.n; ++position) {
      U32 source = select(position - 1 - first_edge < last_edge - first_edge,
                          first_edge + last_edge + (1 - position), U32(position));
      mirrored = mirrored | ((tour >> widen(source << 2)) & uint64_t{15})
                                << static_cast<int>(4 * position);
    }
    return mirrored;
  }
};

}  // namespace foata::tsp
