// The shortest tour, by Held and Karp's (1962) recursion over subsets.
//
// For a set T of the cities from 1 on, g(T, j) is the shortest path from city 0 through all of T to
// j. It is the least of g(T - k, k) + d(k, j) over k in T, which lanes take for every j at once.
// The tour is traced backwards from g(all, 0), taking the lowest k on ties, and left in the object.
#pragma once

#include "foata/models/tsp/task.hpp"

namespace foata::tsp {

struct Optimum {
  static constexpr uint32_t kValues = 2;  // the length twice, as two statistics may want it
  static constexpr uint32_t kMostCities = 26;
  // Of any tour, so that a path and kFar add up in 32 bits.
  static constexpr uint64_t kLongestTour = ~0U - kFar;

  struct State {
    uint32_t set = 0;  // bit k - 1 stands for city k
  };

  uint64_t workspace_words(const Metric& metric) const {
    return round_up<uint64_t>((uint64_t{metric.n} << (metric.n - 1)) + kMaxWidth, kMaxWidth);
  }

  template <class L>
  FOATA_INLINE bool step(const Bench<L>& bench, State& state) const {
    const uint32_t n = bench.distances.n;
    const uint32_t set = state.set++;
    for (uint32_t first = 0; first < n; first += L::kWidth) {
      typename L::U32 shortest = ~0U;
      if (set == 0) shortest = L::load(bench.distances.row(0) + first);
      for (uint32_t rest = set; rest != 0; rest &= rest - 1) {
        const uint32_t city = lowest_city(rest);
        shortest =
            min(shortest, L::load(bench.distances.row(city) + first) + path_to(bench, set, city));
      }
      // What spills past the set's n entries is overwritten by the next set's.
      L::store(bench.workspace + set * n + first, shortest);
    }
    return state.set == 1U << (n - 1);
  }

  template <class L>
  FOATA_INLINE Values<uint64_t, kValues> finish(const Bench<L>& bench, const State& state) const {
    const uint32_t n = bench.distances.n;
    const uint32_t all = state.set - 1;
    alone<L>([&] {
      bench.context.object[0] = 1;
      for (uint32_t set = all, next = 0, position = n - 1; set != 0; --position) {
        uint32_t rest = set;
        while (path_to(bench, set, lowest_city(rest)) +
                   bench.distances.between(lowest_city(rest), next) !=
               bench.workspace[set * n + next]) {
          rest &= rest - 1;
        }
        next = lowest_city(rest);
        bench.context.object[position] = next + 1;
        set ^= 1U << (next - 1);
      }
    });
    return {bench.workspace[all * n], bench.workspace[all * n]};
  }

 private:
  static FOATA_INLINE uint32_t lowest_city(uint32_t set) { return count_bits(set ^ (set - 1)); }

  // Through all of the set, ending at one of its cities.
  template <class L>
  static FOATA_INLINE uint32_t path_to(const Bench<L>& bench, uint32_t set, uint32_t city) {
    return bench.workspace[(set ^ 1U << (city - 1)) * bench.distances.n + city];
  }
};

}  // namespace foata::tsp
