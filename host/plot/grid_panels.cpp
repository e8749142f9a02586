#include <algorithm>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/plot/result_panels.hpp"

namespace foata::plot {
namespace {

struct Grid {
  std::string name;
  std::size_t size = 0;
  std::vector<double> densities;
};

// Those that the result has, from the sampled grid to the limit.
std::vector<Grid> grids_of(const Shown& shown) {
  std::vector<Grid> grids;
  if (!shown.result->contains("grid")) return grids;
  const std::size_t size = shown.result->at("grid").at("size");
  const auto add = [&](const char* name, const Json& masses) {
    if (masses.is_null()) return;
    Grid& grid = grids.emplace_back(Grid{name, size});
    for (const Json& column : masses) {
      if (masses.size() != size || column.size() != size)
        throw BadInput("the document is damaged: its grid is not of the stated size");
      for (const double mass : column)
        grid.densities.push_back(mass * static_cast<double>(size * size));
    }
  };
  if (shown.result->contains("samples")) add("sampled", member(*shown.result, {"grid", "mass"}));
  add("exact", known(shown, {"grid", "exact", "mass"}));
  add("limit", known(shown, {"grid", "limit", "mass"}));
  return grids;
}

Panel unit_square(HeatMap map) {
  return {.x = {.label = "position / n", .from = 0, .to = 1},
          .y = {.label = "value / n", .from = 0, .to = 1},
          .heat_map = std::move(map),
          .square = true};
}

// The magnitude that this share of the values above `floor` stay under.
double quantile(const std::vector<double>& values, double floor, double share) {
  std::vector<double> magnitudes;
  for (const double value : values) {
    if (std::abs(value) > floor) magnitudes.push_back(std::abs(value));
  }
  if (magnitudes.empty()) return floor;
  const auto place = magnitudes.begin() + static_cast<std::ptrdiff_t>(
                                              share * static_cast<double>(magnitudes.size() - 1));
  std::ranges::nth_element(magnitudes, place);
  return *place;
}

// A curve's few cells would otherwise take the whole range of colours.
void cap(HeatMap& map, double ceiling) {
  const bool is_reached = quantile(map.values, 0, 1) > ceiling;
  if (is_reached) map.label += " (capped)";
  if (is_reached || !map.diverging) map.ceiling = ceiling;
}

double ceiling_of(const std::vector<double>& densities) {
  const double typical = quantile(densities, 0.05, 0.5);
  return std::clamp(quantile(densities, 0, 1), 2 * typical, 4 * typical);
}

Panel capped_panel(std::size_t size, std::vector<double> densities, double ceiling) {
  HeatMap map{size, size, std::move(densities), "density"};
  cap(map, ceiling);
  return unit_square(std::move(map));
}

}  // namespace

Panel density_panel(std::size_t size, const std::vector<double>& densities) {
  return capped_panel(size, densities, ceiling_of(densities));
}

std::vector<Panel> density_panels(const ShownResults& results) {
  std::vector<std::pair<const Shown*, Grid>> drawn;
  double ceiling = 0;  // shared, so that a colour means the same in every panel
  for (const Shown& shown : results) {
    std::vector<Grid> grids = grids_of(shown);
    if (grids.empty()) continue;
    ceiling = std::max(ceiling, ceiling_of(grids[0].densities));
    drawn.emplace_back(&shown, std::move(grids[0]));
  }
  std::vector<Panel> panels;
  for (auto& [shown, grid] : drawn) {
    Panel& panel = panels.emplace_back(capped_panel(grid.size, std::move(grid.densities), ceiling));
    panel.title = shown->label.empty() ? grid.name : shown->label;
    const Json& curve = known(*shown, {"grid", "limit", "curve"});
    if (curve.is_null()) continue;
    panel.traces.push_back(
        {Style::dashed, "limit curve", 1, numbers_at(curve, "x"), numbers_at(curve, "y")});
  }
  return panels;
}

std::vector<Panel> residual_panels(const ShownResults& results) {
  constexpr double kRounding = 1e-8;
  std::vector<Panel> panels;
  for (const Shown& shown : results) {
    const std::vector<Grid> grids = grids_of(shown);
    if (grids.size() < 2 || grids[0].densities.size() != grids[1].densities.size()) continue;
    HeatMap map{.columns = grids[0].size,
                .rows = grids[0].size,
                .label = "difference in density",
                .diverging = true};
    for (std::size_t k = 0; k < grids[0].densities.size(); ++k) {
      const double difference = grids[0].densities[k] - grids[1].densities[k];
      map.values.push_back(std::abs(difference) > kRounding ? difference : 0);
    }
    cap(map, 2 * quantile(map.values, kRounding, 0.95));
    Panel& panel = panels.emplace_back(unit_square(std::move(map)));
    panel.title =
        (shown.label.empty() ? "" : shown.label + ": ") + grids[0].name + " − " + grids[1].name;
  }
  return panels;
}

}  // namespace foata::plot
