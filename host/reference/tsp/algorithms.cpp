#include "host/reference/tsp/algorithms.hpp"

#include <algorithm>
#include <numeric>

#include "foata/models/tsp/ascent.hpp"
#include "foata/models/tsp/tour_search.hpp"
#include "host/driver/interruption.hpp"

namespace foata::tsp::reference {
namespace {

using std::int64_t;

constexpr int64_t kNever = std::numeric_limits<int64_t>::max();

// For a loop over n cities that each cost about n.
void pause_at(uint32_t city) {
  if (city % 64 == 0) InterruptionScope::check();
}

// The distance between two positions of a tour.
struct Legs {
  const Cities& cities;
  const Tour& tour;

  int64_t operator()(uint32_t one, uint32_t other) const {
    return cities.distance(tour[one % cities.n], tour[other % cities.n]);
  }
};

bool take_two_opt_move(const Cities& cities, Tour& tour) {
  const Legs d{cities, tour};
  std::tuple<int64_t, uint32_t, uint32_t> best{0, 0, 0};
  for (uint32_t i = 0; i < cities.n; ++i) {
    pause_at(i);
    for (uint32_t j = i + 2; j < cities.n - (i == 0); ++j) {
      best = std::min(best, {d(i, j) + d(i + 1, j + 1) - d(i, i + 1) - d(j, j + 1), i, j});
    }
  }
  const auto [change, i, j] = best;
  if (change < 0) std::reverse(tour.begin() + i + 1, tour.begin() + j + 1);
  return change < 0;
}

bool take_or_move(const Cities& cities, Tour& tour) {
  const Legs d{cities, tour};
  std::tuple<int64_t, uint32_t, uint32_t, uint32_t, bool> best{0, 0, 0, 0, false};
  for (uint32_t size = 1; size <= 3; ++size) {
    for (uint32_t i = 1; i + size <= cities.n; ++i) {
      pause_at(i);
      const uint32_t last = i + size - 1;
      for (uint32_t j = 0; j < cities.n; ++j) {
        if (j + 1 >= i && j <= last) continue;
        const int64_t rest = d(i - 1, last + 1) - d(i - 1, i) - d(last, last + 1) - d(j, j + 1);
        best = std::min(best, {rest + d(j, i) + d(last, j + 1), size, i, j, false});
        best = std::min(best, {rest + d(j, last) + d(i, j + 1), size, i, j, true});
      }
    }
  }
  const auto [change, size, i, j, is_reversed] = best;
  if (change == 0) return false;
  Tour segment(tour.begin() + i, tour.begin() + i + size);
  if (is_reversed) std::ranges::reverse(segment);
  const uint32_t before = tour[j];
  tour.erase(tour.begin() + i, tour.begin() + i + size);
  tour.insert(std::ranges::find(tour, before) + 1, segment.begin(), segment.end());
  return true;
}

// Of the cities from `root` on.
template <class Weight>
std::vector<uint32_t> prim(uint32_t n, uint32_t root, const Weight& weight) {
  std::vector<uint32_t> parents(n);
  std::vector<int64_t> keys(n, kNever);
  std::vector<uint32_t> waiting(n - root - 1);
  std::iota(waiting.begin(), waiting.end(), root + 1);
  for (uint32_t joined = root; !waiting.empty();) {
    pause_at(low(waiting.size()));
    for (const uint32_t city : waiting) {
      if (weight(joined, city) >= keys[city]) continue;
      keys[city] = weight(joined, city);
      parents[city] = joined;
    }
    joined = std::ranges::min(waiting, {}, [&](uint32_t city) { return keys[city]; });
    std::erase(waiting, joined);
  }
  return parents;
}

// The weight of the lightest 1-tree, less twice the penalties. Fills in each degree less 2.
int64_t one_tree(const Cities& cities, int scale_bits, const std::vector<int64_t>& penalties,
                 std::vector<int64_t>& excess) {
  const auto weight = [&](uint32_t one, uint32_t other) {
    return (int64_t{cities.distance(one, other)} << scale_bits) + penalties[one] + penalties[other];
  };
  int64_t bound = -2 * std::reduce(penalties.begin(), penalties.end());
  excess.assign(cities.n, -2);
  const auto add_edge = [&](uint32_t one, uint32_t other) {
    bound += weight(one, other);
    ++excess[one];
    ++excess[other];
  };
  const std::vector<uint32_t> parents = prim(cities.n, 1, weight);
  for (uint32_t city = 2; city < cities.n; ++city) add_edge(city, parents[city]);
  Tour others = tour_in_order(cities.n);
  std::erase(others, 0U);
  for (int edge = 0; edge < 2; ++edge) {
    const uint32_t nearest =
        std::ranges::min(others, {}, [&](uint32_t city) { return weight(0, city); });
    add_edge(0, nearest);
    std::erase(others, nearest);
  }
  return bound;
}

}  // namespace

Tour tour_in_order(uint32_t n) {
  Tour tour(n);
  std::iota(tour.begin(), tour.end(), 0U);
  return tour;
}

Tour random_tour(uint32_t n, const Stream<Solo>& stream) {
  Tour tour = tour_in_order(n);
  for (uint32_t i = 2; i < n; ++i) {
    const uint64_t fraction = stream.block(kStartLeading, i / 4)[i % 4] << 32 |
                              low(stream.block(kStartTrailing, i / 4)[i % 4]);
    std::swap(tour[i], tour[1 + static_cast<uint32_t>((Uint128{fraction} * i) >> 64)]);
  }
  return tour;
}

Tour nearest_neighbour_tour(const Cities& cities) {
  Tour tour{0};
  for (Tour waiting = tour_in_order(cities.n);
       std::erase(waiting, tour.back()), !waiting.empty();) {
    pause_at(low(waiting.size()));
    tour.push_back(std::ranges::min(
        waiting, {}, [&](uint32_t city) { return cities.distance(tour.back(), city); }));
  }
  return tour;
}

Tour shortest_tour(const Cities& cities) {
  const uint32_t n = cities.n;
  const auto bit = [](uint32_t city) { return 1U << (city - 1); };
  // From city 0 through a set of the others, ending at one of them.
  std::vector<uint32_t> paths(widen(n) << (n - 1));
  const auto best_last = [&](uint32_t set, uint32_t next) {
    std::pair<uint32_t, uint32_t> best{set == 0 ? cities.distance(0, next) : ~0U, 0};
    for (uint32_t last = 1; last < n; ++last) {
      if ((set & bit(last)) != 0)
        best = std::min(best, {paths[set * n + last] + cities.distance(last, next), last});
    }
    return best;
  };
  const uint32_t all = bit(n) - 1;
  for (uint32_t set = 1; set <= all; ++set) {
    interruption_point(set);
    for (uint32_t last = 1; last < n; ++last) {
      if ((set & bit(last)) != 0) paths[set * n + last] = best_last(set ^ bit(last), last).first;
    }
  }
  Tour tour(n);
  for (uint32_t set = all, position = n - 1; position > 0; set ^= bit(tour[position--])) {
    tour[position] = best_last(set, tour[(position + 1) % n]).second;
  }
  return tour;
}

uint32_t improve(const Cities& cities, Tour& tour, bool takes_or_moves, uint32_t most_moves) {
  uint32_t moves = 0;
  while (moves < most_moves &&
         (take_two_opt_move(cities, tour) || (takes_or_moves && take_or_move(cities, tour)))) {
    ++moves;
  }
  return moves;
}

std::vector<uint32_t> spanning_tree(const Cities& cities) {
  return prim(cities.n, 0,
              [&](uint32_t one, uint32_t other) { return cities.distance(one, other); });
}

uint64_t ascent_bound(const Cities& cities, uint64_t tour_length, int scale_bits) {
  constexpr int64_t kLimit = Ascent::kPenaltyLimit - 1;
  const auto upper = static_cast<int64_t>(tour_length << scale_bits);
  std::vector<int64_t> penalties(cities.n);
  std::vector<int64_t> excess;
  int64_t best = 0;
  for (uint32_t round = 0, stalled = 0, halvings = 0; round < Ascent::kMostRounds; ++round) {
    const int64_t bound = one_tree(cities, scale_bits, penalties, excess);
    stalled = bound > best ? 0 : stalled + 1;
    best = std::max(best, bound);
    if (stalled > 0 && stalled % Ascent::kPatience == 0) ++halvings;
    const int64_t squares =
        std::inner_product(excess.begin(), excess.end(), excess.begin(), int64_t{0});
    if (squares == 0) break;
    const int64_t step = ((2 * (upper - bound)) >> halvings) / squares;
    if (step == 0) break;
    for (uint32_t city = 0; city < cities.n; ++city) {
      penalties[city] = std::clamp(penalties[city] + step * excess[city], -kLimit, kLimit);
    }
  }
  return static_cast<uint64_t>(best);
}

uint64_t sum_of_edges(const Cities& cities) {
  uint64_t sum = 0;
  for (uint32_t one = 0; one < cities.n; ++one) {
    pause_at(one);
    for (uint32_t other = 0; other < one; ++other) sum += cities.distance(one, other);
  }
  return sum;
}

uint64_t sum_of_shortest_edges(const Cities& cities) {
  uint64_t sum = 0;
  for (uint32_t one = 0; one < cities.n; ++one) {
    pause_at(one);
    uint32_t shortest = ~0U;
    for (uint32_t other = 0; other < cities.n; ++other) {
      if (other != one) shortest = std::min(shortest, cities.distance(one, other));
    }
    sum += shortest;
  }
  return sum;
}

}  // namespace foata::tsp::reference
