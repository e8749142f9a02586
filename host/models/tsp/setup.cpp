#include "host/models/tsp/setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "foata/core/error.hpp"
#include "foata/models/tsp/optimum.hpp"
#include "host/io/read/cities.hpp"

namespace foata::tsp {
namespace {

static_assert(kMostCities + kMaxWidth <= kEdgeMask);

// In the order of their enumerations.
const std::vector<std::string>& algorithm_names() {
  static const std::vector<std::string> names{"nearest-neighbour", "two-opt", "or-opt",
                                              "christofides", "exact"};
  return names;
}
const std::vector<std::string>& start_names() {
  static const std::vector<std::string> names{"random", "nearest-neighbour", "in-order"};
  return names;
}

template <class Enum>
Enum choice_of(const std::vector<std::string>& names, const std::string& text) {
  return static_cast<Enum>(std::ranges::find(names, text) - names.begin());
}

void read_instance(const std::string& path, Setup& setup) {
  setup.given = std::make_shared<Cities>(read_cities(path));
  const Cities& cities = *setup.given;
  const bool has_points = cities.matrix.empty() && cities.n > Metric::kMostPointsInMatrix;
  setup.metric = {cities.n,
                  has_points ? Metric::Origin::given_points : Metric::Origin::given_matrix,
                  cities.rounding};
  setup.unit = cities.unit;
  setup.longest_edge = static_cast<uint32_t>(cities.diameter());
}

void choose_family(const Parameters& parameters, Setup& setup) {
  const bool is_planar = !parameters.has("weights") || parameters.text("weights") == "euclidean";
  setup.metric = {low(parameters.count("n")),
                  is_planar ? Metric::Origin::random_points : Metric::Origin::random_weights};
  setup.longest_edge = is_planar ? static_cast<uint32_t>(kGrid * std::numbers::sqrt2) : kGrid;
  if (!is_planar && setup.n() > kMostCitiesInMatrix) {
    throw BadInput(fmt::format("--n must be from {} to {} with random weights, not {}",
                               kFewestCities, kMostCitiesInMatrix, setup.n()));
  }
}

void choose_search(const Parameters& parameters, Setup& setup) {
  if (!setup.is_local_search()) {
    for (const char* option : {"start", "tour", "moves"}) {
      if (parameters.has(option))
        throw BadInput(fmt::format("--{} belongs to two-opt and or-opt", option));
    }
    setup.search = {.start = Start::nearest_neighbour, .most_moves = 0};
    return;
  }
  setup.search.takes_or_moves = setup.algorithm == Algorithm::or_opt;
  if (parameters.has("moves")) setup.search.most_moves = low(parameters.count("moves"));
  if (parameters.has("start"))
    setup.search.start = choice_of<Start>(start_names(), parameters.text("start"));
  if (!parameters.has("tour")) return;
  if (!setup.given || parameters.has("start"))
    throw BadInput("--tour needs --instance, and takes the place of --start");
  setup.given_tour = read_tour(parameters.text("tour"), *setup.given);
  setup.search.start = Start::given;
}

}  // namespace

std::vector<ParameterInfo> tsp_parameters() {
  using Info = ParameterInfo;
  return {
      {"n", "The number of cities of a random instance", Info::Count{kFewestCities, kMostCities}},
      {"weights", "Distances in the unit square (the default), or independent uniform ones",
       Info::Choice{{"euclidean", "random"}}},
      {"instance", "A TSPLIB file or a weighted edge list, in place of --n", Info::Text{"FILE"}},
      {.name = "algorithm",
       .help = "How the tour is found",
       .kind = Info::Choice{algorithm_names()},
       .fallback = "two-opt"},
      {"start", "Where two-opt and or-opt start, by default at random",
       Info::Choice{start_names()}},
      {"tour", "They start from this tour of the instance", Info::Text{"FILE"}},
      {"moves", "They stop after so many moves", Info::Count{0, 1'000'000'000}},
      {"coordinates", "`sample` writes x and y of each city of the tour, not its number",
       Info::Flag{}},
  };
}

Setup::Setup(const Parameters& parameters)
    : algorithm(choice_of<Algorithm>(algorithm_names(), parameters.text("algorithm"))),
      writes_coordinates(parameters.has("coordinates")) {
  const bool has_file = parameters.has("instance");
  if (parameters.has("n") == has_file || (has_file && parameters.has("weights"))) {
    throw BadInput("give either --n N, perhaps with --weights, or --instance FILE");
  }
  if (has_file) {
    read_instance(parameters.text("instance"), *this);
  } else {
    choose_family(parameters, *this);
  }
  choose_search(parameters, *this);
  if (algorithm == Algorithm::exact) require_optimum("--algorithm exact");
  if (writes_coordinates && (given ? given->points.empty() : has_random_weights())) {
    throw BadInput("--coordinates needs an instance whose cities have some");
  }
}

void Setup::require_optimum(std::string_view asked) const {
  if (n() > Optimum::kMostCities) {
    throw BadInput(
        fmt::format("{} takes at most {} cities, not {}, as its table doubles with each; or-opt "
                    "and --stats length,ascent_bound bracket the optimum",
                    asked, Optimum::kMostCities, n()));
  }
  if (widen(longest_edge) * n() > Optimum::kLongestTour) {
    throw BadInput(fmt::format("{} takes distances up to {:g} for {} cities", asked,
                               std::floor(static_cast<double>(Optimum::kLongestTour) / n()) / unit,
                               n()));
  }
}

}  // namespace foata::tsp
