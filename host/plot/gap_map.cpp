#include "host/plot/gap_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "host/plot/result_panels.hpp"

namespace foata::plot {
namespace {

// Points need not be evenly spaced, so the map has so many columns, each from the nearest point.
constexpr std::size_t kColumns = 400;

struct Column {
  double position = 0;  // along the axis; its logarithm on a logarithmic one
  double samples = 0;
  std::vector<double> means;
};

// Under First Fit with u up to 0.85, hardly a gap lies between these two lines.
std::vector<Trace> band_lines(const Json& point) {
  const Json& parameters = point.at("parameters");
  if (parameters.at("algorithm") != "first-fit") return {};
  const double capacity = parameters.value("capacity", 1.0);
  return {{Style::line, "1 - u", 1, {0, capacity}, {1, 0}},
          {Style::dashed, "0.55 - u/2", 1, {0, capacity}, {0.55, 0.05}}};
}

Panel gap_map(std::vector<Column> columns, const std::string& axis) {
  const bool is_logarithmic = columns.back().position >= 50 * columns.front().position;
  if (is_logarithmic) {
    for (Column& column : columns) column.position = std::log(column.position);
  }
  const double from = 1.5 * columns[0].position - 0.5 * columns[1].position;
  const double to = 1.5 * columns.back().position - 0.5 * columns[columns.size() - 2].position;
  // A single bin in all the samples must show, beside the crowd of nearly full ones.
  const double samples = std::ranges::min(columns, {}, &Column::samples).samples;
  HeatMap map{.columns = kColumns,
              .rows = columns[0].means.size(),
              .label = fmt::format("log10(1 + bins in {:.0f} samples)", samples)};
  for (std::size_t k = 0; k < kColumns; ++k) {
    const double position = std::lerp(from, to, (static_cast<double>(k) + 0.5) / kColumns);
    const auto nearest = std::ranges::min_element(
        columns, {}, [&](const Column& column) { return std::abs(column.position - position); });
    for (const double mean : nearest->means) map.values.push_back(std::log10(1 + mean * samples));
  }
  return {.x = {.label = axis,
                .logarithmic = is_logarithmic,
                .from = is_logarithmic ? std::exp(from) : from,
                .to = is_logarithmic ? std::exp(to) : to},
          .y = {.label = "gap / capacity", .from = 0, .to = 1},
          .heat_map = std::move(map)};
}

}  // namespace

std::vector<Panel> gap_maps(const Json& sweep) {
  const std::string axis = sweep.at("axis");
  if (axis.empty() || axis == "gaps") return {};
  std::vector<std::string> curves;
  std::vector<std::vector<const Json*>> points;
  for (const Json& point : sweep.at("points")) {
    if (member(point, {"series", "gaps", "mean"}).is_null()) continue;
    const std::size_t curve = index_of(point.at("curve"), curves);
    points.resize(curves.size());
    points[curve].push_back(&point);
  }
  std::vector<Panel> panels;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    if (points[curve].size() < 2) continue;
    std::vector<Column> columns;
    for (const Json* point : points[curve]) {
      columns.push_back({number_at(point->at("parameters"), axis), number_at(*point, "samples"),
                         numbers_at(member(*point, {"series", "gaps"}), "mean")});
    }
    Panel& panel = panels.emplace_back(gap_map(std::move(columns), axis));
    panel.title = curves[curve];
    if (axis == "max-weight") panel.traces = band_lines(*points[curve].front());
  }
  return panels;
}

}  // namespace foata::plot
