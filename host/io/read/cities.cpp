#include "host/io/read/cities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "host/driver/interruption.hpp"
#include "host/io/read/cells.hpp"
#include "host/io/read/matrix_formats.hpp"
#include "host/io/read/tsplib.hpp"
#include "host/models/tsp/graphs.hpp"

namespace foata::tsp {
namespace {

constexpr double kMissing = -1;

void require_short_edges(std::string_view file, double longest) {
  if (longest <= kLongestEdge) return;
  refuse(file, 0,
         fmt::format("distances may reach {:g}, past the limit of {}; give them in a larger unit",
                     longest, kLongestEdge));
}

// Scales decimals by a power of ten. Returns whether none was rounded.
bool make_matrix(std::string_view file, const std::vector<double>& distances, Cities& cities) {
  constexpr double kFinestUnit = 1e22;
  const double longest = std::ranges::max(distances);
  require_short_edges(file, longest);
  // The allowance is for the sums of a shortest path.
  const auto is_whole = [&](double distance) {
    const double scaled = distance * cities.unit;
    return std::abs(scaled - std::round(scaled)) <= 1e-12 * scaled;
  };
  bool is_exact = false;
  while (!(is_exact = std::ranges::all_of(distances, is_whole)) &&
         longest * cities.unit * 10 <= kLongestEdge && cities.unit < kFinestUnit) {
    cities.unit *= 10;
  }
  if (!is_exact) {
    cities.unit =
        std::max(cities.unit / 10, 1.0);  // leaves room for the sums of the exact algorithm
    cities.notes.push_back(
        fmt::format("Distances are rounded to multiples of {:g}.", 1 / cities.unit));
  }
  const std::size_t n = cities.n;
  cities.matrix.resize(n * n);
  for (std::size_t one = 0; one < n; ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      cities.matrix[one * n + other] = cities.matrix[other * n + one] =
          static_cast<uint32_t>(std::llround(distances[pair_index(one, other)] * cities.unit));
    }
  }
  return is_exact;
}

void close_by_shortest_paths(std::string_view file, const std::vector<Edge>& edges,
                             RawCities& raw) {
  Cities& cities = raw.cities;
  std::vector<double> weights(edges.size());
  std::ranges::transform(edges, weights.begin(), [&](Edge edge) {
    return raw.distances[pair_index(edge.first, edge.second)];
  });
  for_each_shortest_paths(
      cities.n, edges, weights, [&](uint32_t from, const std::vector<double>& to) {
        InterruptionScope::check();
        if (const auto lost = std::ranges::find(to, kMissing); lost != to.end()) {
          refuse(file, 0,
                 fmt::format("no path joins {} to {}, so there is no tour",
                             excerpt(cities.names[from]),
                             excerpt(cities.names.begin()[lost - to.begin()])));
        }
        std::copy_n(to.begin(), from,
                    raw.distances.begin() + static_cast<std::ptrdiff_t>(pair_index(from, 0)));
      });
  cities.is_closure = true;
  cities.notes.push_back(fmt::format(
      "The graph on {} cities has {} of its {} possible edges, and is closed by shortest paths: a "
      "tour may pass through a city more than once.",
      cities.n, edges.size(), raw.distances.size()));
}

// A single letter may well name one city in each case.
void require_one_spelling(std::string_view file, const std::vector<std::string>& names) {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const std::string& name : names) {
    const auto [known, is_new] = spellings.emplace(to_lower(name), name);
    if (is_new || name.size() == 1) continue;
    refuse(file, 0,
           fmt::format("{} and {} differ only in letter case; spell them alike if they are one "
                       "city, or rename one",
                       excerpt(known->second), excerpt(name)));
  }
}

RawCities read_graph(const Source& source) {
  NamedMatrix list = read_edge_lengths(Records(source));
  require_city_count(source.name, 0, list.names.size(), true);
  require_one_spelling(source.name, list.names);
  RawCities raw{{.n = low(list.names.size()), .names = std::move(list.names)}};
  raw.distances.assign(pair_index(raw.cities.n, 0), kMissing);
  std::vector<Edge> edges;
  for (const auto& [from, to, weight, line] : list.entries) {
    if (!(weight >= 0) || std::isinf(weight)) {
      refuse(source.name, line,
             fmt::format("a weight must be finite and at least 0, not {}", weight));
    }
    if (from == to) continue;
    double& distance = raw.distances[pair_index(from, to)];
    if (distance == kMissing) {
      edges.emplace_back(from, to);
    } else if (distance != weight) {
      refuse(source.name, line,
             fmt::format("the edge between {} and {} weighs {} here but {} above; it must have one "
                         "weight, both ways",
                         excerpt(raw.cities.names[from]), excerpt(raw.cities.names[to]), weight,
                         distance));
    }
    distance = weight;
  }
  if (edges.size() < raw.distances.size()) close_by_shortest_paths(source.name, edges, raw);
  return raw;
}

std::vector<Word> cells_of(const Source& source) {
  std::vector<Word> cells;
  Record record;
  for (Records records(source); records.next(record);) {
    for (const std::string_view cell : record.cells) cells.push_back({cell, record.line});
  }
  return cells;
}

}  // namespace

Cities read_cities(const std::string& path) {
  const Source source = read_source(path);
  auto [cities, distances] = is_tsplib(source) ? read_tsplib_instance(source) : read_graph(source);
  if (distances.empty()) {
    require_short_edges(source.name, cities.diameter());
  } else if (!make_matrix(source.name, distances, cities)) {
    cities.is_closure = false;
  }
  return std::move(cities);
}

std::vector<uint32_t> read_tour(const std::string& path, const Cities& cities) {
  const Source source = read_source(path);
  std::vector<Word> words = is_tsplib(source) ? read_tsplib_tour(source) : cells_of(source);
  if (words.size() == cities.n + 1 && words.back().text == words.front().text) words.pop_back();

  const std::vector<std::string> names =
      cities.names.empty() ? numbered_states(cities.n) : cities.names;
  std::unordered_map<std::string, uint32_t> waiting;
  for (uint32_t city = 0; city < cities.n; ++city) waiting[names[city]] = city;
  std::vector<uint32_t> tour;
  for (const auto& [text, line] : words) {
    const auto number = cities.names.empty() ? to_count(text) : std::nullopt;
    const std::string name = number ? std::to_string(*number) : to_name(text);
    const auto city = waiting.extract(name);
    if (city.empty()) {
      refuse(
          source.name, line,
          excerpt(text) + (std::ranges::count(names, name) > 0 ? " is visited twice"
                                                               : " is not a city of the instance"));
    }
    tour.push_back(city.mapped());
  }
  if (!waiting.empty()) {
    refuse(source.name, 0,
           fmt::format("the tour visits {} of the {} cities", tour.size(), cities.n));
  }
  std::rotate(tour.begin(), std::ranges::find(tour, 0U), tour.end());
  return tour;
}

}  // namespace foata::tsp
