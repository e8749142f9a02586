#include "host/models/tsp/christofides.hpp"

#include "host/driver/interruption.hpp"
#include "host/models/tsp/graphs.hpp"

namespace foata::tsp {

Christofides::Christofides(const Cities& cities, std::span<const uint32_t> parents) {
  std::vector<Edge> edges;
  std::vector<uint32_t> degrees(cities.n);
  for (uint32_t city = 1; city < cities.n; ++city) {
    edges.emplace_back(parents[city], city);
    tree += cities.distance(parents[city], city);
    ++degrees[city];
    ++degrees[parents[city]];
  }
  std::vector<uint32_t> odd;
  for (uint32_t city = 0; city < cities.n; ++city) {
    if (degrees[city] % 2 == 1) odd.push_back(city);
  }
  odd_cities = low(odd.size());
  const Weight weight = [&, calls = uint64_t{0}](uint32_t one, uint32_t other) mutable {
    interruption_point(calls++);
    return cities.distance(odd[one], odd[other]);
  };
  for (const auto& [one, other] : minimum_matching(odd_cities, weight)) {
    matching += cities.distance(odd[one], odd[other]);
    edges.emplace_back(odd[one], odd[other]);
  }
  tour = shortcut_circuit(cities.n, edges);
}

}  // namespace foata::tsp
