// Christofides' (1976) tour: a spanning tree, a minimum matching of its cities of odd degree, and
// an Euler circuit of both with repeats skipped.
#pragma once

#include "host/models/tsp/cities.hpp"

namespace foata::tsp {

struct Christofides {
  std::vector<uint32_t> tour;
  uint64_t tree = 0;
  uint64_t matching = 0;
  uint32_t odd_cities = 0;

  // The tree has city 0 as its root.
  Christofides(const Cities& cities, std::span<const uint32_t> parents);

  // A lower bound on any tour. Skipping its other cities leaves two matchings of the odd ones, and
  // each skip adds at most the instance's triangle_excess().
  uint64_t matching_bound(uint32_t triangle_excess) const {
    return 2 * matching - min(2 * matching, widen(triangle_excess) * (tour.size() - odd_cities));
  }
};

}  // namespace foata::tsp
