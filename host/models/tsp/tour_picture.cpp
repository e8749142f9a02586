#include "host/models/tsp/tour_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace foata::tsp {
namespace {

Point place_of(const Cities& cities, uint32_t city) {
  if (!cities.points.empty()) return cities.place_of(city);
  const double angle = 2 * std::numbers::pi * city / cities.n;
  return {std::sin(angle), std::cos(angle)};
}

// With the same scale on both axes.
void frame(const plot::Trace& path, plot::Panel& panel) {
  const auto [left, right] = std::ranges::minmax(path.x);
  const auto [bottom, top] = std::ranges::minmax(path.y);
  const double reach = 0.53 * std::max(right - left, top - bottom);
  if (reach == 0) return;
  panel.x.from = (left + right) / 2 - reach;
  panel.x.to = (left + right) / 2 + reach;
  panel.y.from = (bottom + top) / 2 - reach;
  panel.y.to = (bottom + top) / 2 + reach;
}

}  // namespace

plot::Panel tour_panel(const Setup& setup, const Stream<Solo>& stream,
                       std::span<const uint32_t> object) {
  plot::Panel panel{.square = true};
  std::vector<Point> points(setup.n());
  if (setup.writes_coordinates) {
    std::memcpy(static_cast<void*>(points.data()), object.data(), object.size_bytes());
  } else {
    Cities drawn;
    const Cities& cities = setup.cities_of(stream, drawn);
    std::vector<uint32_t> tour(cities.n);
    std::ranges::transform(object, tour.begin(), [](uint32_t city) { return city - 1; });
    std::ranges::transform(tour, points.begin(),
                           [&](uint32_t city) { return place_of(cities, city); });
    const double length = static_cast<double>(cities.length_of(tour)) / cities.unit;
    panel.title = fmt::format("length {:.{}g}{}", length, setup.given ? 15 : 5,
                              cities.points.empty() ? "; cities are placed round a circle" : "");
  }
  points.push_back(points.front());
  plot::Trace path;
  for (const Point& point : points) {
    path.x.push_back(point.x);
    path.y.push_back(point.y);
  }
  frame(path, panel);
  panel.traces = {path,
                  {.style = plot::Style::dots, .colour = plot::kBlack, .x = path.x, .y = path.y}};
  return panel;
}

}  // namespace foata::tsp
