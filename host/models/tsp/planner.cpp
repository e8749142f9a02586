#include "host/models/tsp/planner.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "foata/models/tsp/ascent.hpp"
#include "foata/models/tsp/optimum.hpp"
#include "foata/models/tsp/tiny_search.hpp"
#include "host/models/host_work.hpp"

namespace foata::tsp {
namespace {

std::vector<uint32_t> tables_of(const Cities& cities, const Metric& metric) {
  const uint64_t stride = metric.stride();
  if (metric.origin == Metric::Origin::given_points) {
    std::vector<uint32_t> rows(4 * stride);
    for (uint32_t city = 0; city < cities.n; ++city) {
      const uint64_t x = bits_of(cities.points[city].x);
      const uint64_t y = bits_of(cities.points[city].y);
      uint64_t row = 0;
      for (const uint32_t word : {high(x), low(x), high(y), low(y)})
        rows[row++ * stride + city] = word;
    }
    return rows;
  }
  std::vector<uint32_t> matrix(cities.n * stride + kWordsReadFromTable, kFar);
  for (uint32_t one = 0; one < cities.n; ++one) {
    for (uint32_t other = 0; other < cities.n; ++other) {
      if (other != one) matrix[one * stride + other] = cities.distance(one, other);
    }
  }
  return matrix;
}

class Planner {
 public:
  Planner(const Setup& setup, const Demand& demand)
      : setup_(setup), demand_(demand), n_(setup.n()) {}

  Plan plan(uint32_t triangle_excess) {
    plan_.object_words = n_;
    if (setup_.given) plan_.tables = tables_of(*setup_.given, setup_.metric);
    const bool wants_tour =
        demand_.objects || demand_.wants_any({"length", "start_length", "moves"});
    const auto tour_is = [&](Algorithm algorithm) {
      return wants_tour && setup_.algorithm == algorithm;
    };
    const bool wants_matching = tour_is(Algorithm::christofides) ||
                                demand_.wants_any({"matching"}) || wants_matching_bound(demand_);

    if (demand_.wants_any({"ascent_bound"})) add_ascent();
    if (demand_.wants_any({"optimum"}) || tour_is(Algorithm::exact))
      add_optimum(tour_is(Algorithm::exact));
    if (wants_matching || demand_.wants_any({"mst", "mean_edge", "shortest_edges"})) {
      add(SpanningTree{demand_.wants_any({"mean_edge", "shortest_edges"})}, n_, n_,
          {"mst", "mean_edge", "shortest_edges"});
    }
    if (wants_matching) add_matching(tour_is(Algorithm::christofides), triangle_excess);
    if (wants_tour && setup_.algorithm <= Algorithm::or_opt) add_own_search();
    if (demand_.objects && setup_.writes_coordinates) add_coordinates();
    return std::move(plan_);
  }

 private:
  template <class A>
  void add(const A& algorithm, uint64_t usual_rows, uint64_t most_rows,
           std::initializer_list<std::string_view> values) {
    Metric metric = setup_.metric;
    // Only the ascent comes back to a row hundreds of times.
    metric.keeps_rows |= std::is_same_v<A, Ascent> && n_ <= Metric::kMostPointsInMatrix;
    const Task<A> task{metric, algorithm, most_rows};
    const double row_nanoseconds = 15 + 0.3 * static_cast<double>(n_);
    const auto rows = static_cast<double>(metric.steps_to_draw() + usual_rows);
    plan_.add(task, rows * row_nanoseconds / static_cast<double>(task.steps()), demand_, values);
  }

  void add_search(const TourSearch& search, std::initializer_list<std::string_view> values) {
    if (n_ <= TinySearch::kMostCities && search.start == Start::random && !search.takes_or_moves) {
      const TinySearch tiny{setup_.metric, search.most_moves, demand_.objects};
      plan_.add(tiny, 0.2 * static_cast<double>(n_ * n_ * n_), demand_, values);
      return;
    }
    const uint64_t moves =
        min(widen(search.most_moves), search.start == Start::nearest_neighbour ? n_ / 4 : n_);
    const uint64_t or_rows = search.takes_or_moves && search.most_moves > moves ? 6 * n_ : 0;
    const uint64_t rows = 2 * n_ + (n_ > kMostCitiesToScan<Solo> ? 6 : 2) * moves + or_rows;
    add(search, rows, 4 * rows, values);
  }

  void add_own_search() {
    TourSearch search = setup_.search;
    search.given_tour = low(plan_.tables.size());
    plan_.tables.insert(plan_.tables.end(), setup_.given_tour.begin(), setup_.given_tour.end());
    if (!demand_.objects && !demand_.wants_any({"length", "moves"})) search.most_moves = 0;
    add_search(search, {"length", "start_length", "moves"});
  }

  void add_ascent() {
    // It aims at a tour of its own, so that the bound does not depend on --algorithm.
    add_search({.start = Start::nearest_neighbour}, {});
    add(Ascent{Ascent::scale_bits_for(setup_.longest_edge)}, n_ * min(3 * n_, uint64_t{400}),
        n_ * Ascent::kMostRounds, {"ascent_bound"});
  }

  void add_optimum(bool is_the_tour) {
    const uint64_t sets = uint64_t{1} << (n_ - 1);
    add(Optimum{}, sets, sets, {"optimum", is_the_tour ? "length" : ""});
  }

  void add_matching(bool is_the_tour, uint32_t triangle_excess) {
    const HostWorker worker = [&setup = setup_, triangle_excess](const HostSample& sample) {
      Cities drawn;
      const Cities& cities = setup.cities_of(sample.stream, drawn);
      const Christofides christofides(cities, sample.object);
      std::ranges::copy(matching_values(christofides, triangle_excess), sample.values.begin());
      sample.values.back() = cities.length_of(christofides.tour);
      std::ranges::transform(christofides.tour, sample.object.begin(),
                             [](uint32_t city) { return city + 1; });
    };
    std::vector<std::string> values(kMatchingStatistics.begin(), kMatchingStatistics.end());
    values.emplace_back(is_the_tour ? "length" : "");
    const auto n = static_cast<double>(n_);
    add_host_pass(plan_, demand_,
                  {.make_worker = [worker] { return HostWorker(worker); },
                   .nanoseconds = n * (1500 + 3 * n),
                   .values = values,
                   .object_use = demand_.objects ? ObjectUse::changes : ObjectUse::reads});
  }

  void add_coordinates() {
    plan_.object_words = 4 * n_;
    const HostWorker worker = [&setup = setup_](const HostSample& sample) {
      Cities drawn;
      write_coordinates(setup.cities_of(sample.stream, drawn), sample.object);
    };
    add_host_pass(plan_, demand_,
                  {.make_worker = [worker] { return HostWorker(worker); },
                   .nanoseconds = 10 * static_cast<double>(n_),
                   .object_use = ObjectUse::changes});
  }

  const Setup& setup_;
  const Demand& demand_;
  uint64_t n_;
  Plan plan_;
};

}  // namespace

std::array<uint64_t, 3> matching_values(const Christofides& christofides,
                                        uint32_t triangle_excess) {
  const uint64_t bound = christofides.matching_bound(triangle_excess);
  return {christofides.matching, bound, 2 * christofides.tree + bound};
}

bool wants_matching_bound(const Demand& demand) {
  return demand.wants_any({"matching_bound", "christofides_bound"});
}

void write_coordinates(const Cities& cities, std::span<uint32_t> object) {
  std::vector<Point> points;
  for (const uint32_t city : object.first(cities.n)) points.push_back(cities.place_of(city - 1));
  std::memcpy(object.data(), points.data(), object.size_bytes());
}

Plan plan_tours(const Setup& setup, const Demand& demand, uint32_t triangle_excess) {
  return Planner(setup, demand).plan(triangle_excess);
}

}  // namespace foata::tsp
