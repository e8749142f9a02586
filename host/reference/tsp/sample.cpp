#include "host/reference/tsp/sample.hpp"

#include <algorithm>

#include "foata/models/tsp/ascent.hpp"
#include "host/models/tsp/planner.hpp"
#include "host/reference/tsp/algorithms.hpp"

namespace foata::tsp::reference {
namespace {

Tour first_tour(const Setup& setup, const Cities& cities, const Stream<Solo>& stream) {
  if (setup.algorithm == Algorithm::exact) return shortest_tour(cities);
  if (setup.algorithm == Algorithm::christofides)
    return Christofides(cities, spanning_tree(cities)).tour;
  switch (setup.search.start) {
    case Start::random: return random_tour(cities.n, stream);
    case Start::nearest_neighbour: return nearest_neighbour_tour(cities);
    case Start::in_order: return tour_in_order(cities.n);
    case Start::given: break;
  }
  return setup.given_tour;
}

uint64_t tree_weight(const Cities& cities) {
  const std::vector<uint32_t> parents = spanning_tree(cities);
  uint64_t weight = 0;
  for (uint32_t city = 1; city < cities.n; ++city) weight += cities.distance(city, parents[city]);
  return weight;
}

uint64_t ascent_from_two_opt(const Cities& cities, uint32_t longest_edge) {
  Tour tour = nearest_neighbour_tour(cities);
  improve(cities, tour, false);
  return ascent_bound(cities, cities.length_of(tour), Ascent::scale_bits_for(longest_edge));
}

}  // namespace

void sample(const Setup& setup, const Stream<Solo>& stream, const Demand& demand,
            uint32_t triangle_excess, const ReferenceOutput& output) {
  Cities drawn;
  const Cities& cities = setup.cities_of(stream, drawn);
  const auto report = [&](std::string_view statistic, const auto& measure) {
    if (const int column = demand.column_of(statistic); column >= 0)
      output.values.begin()[column] = measure();
  };
  report("mst", [&] { return tree_weight(cities); });
  report("mean_edge", [&] { return sum_of_edges(cities); });
  report("shortest_edges", [&] { return sum_of_shortest_edges(cities); });
  report("optimum", [&] { return cities.length_of(shortest_tour(cities)); });
  report("ascent_bound", [&] { return ascent_from_two_opt(cities, setup.longest_edge); });
  for (std::size_t k = 0; k < kMatchingStatistics.size(); ++k) {
    report(kMatchingStatistics[k], [&] {
      return matching_values(Christofides(cities, spanning_tree(cities)), triangle_excess)[k];
    });
  }
  if (!demand.objects && !demand.wants_any({"length", "start_length", "moves"})) return;

  Tour tour = first_tour(setup, cities, stream);
  report("start_length", [&] { return cities.length_of(tour); });
  const uint32_t moves =
      improve(cities, tour, setup.search.takes_or_moves, setup.search.most_moves);
  report("moves", [&] { return moves; });
  report("length", [&] { return cities.length_of(tour); });
  if (!demand.objects) return;
  std::ranges::transform(tour, output.object.begin(), [](uint32_t city) { return city + 1; });
  if (setup.writes_coordinates) write_coordinates(cities, output.object);
}

}  // namespace foata::tsp::reference
