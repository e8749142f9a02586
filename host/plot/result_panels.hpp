// The panels that show results. Each function draws every result that has the thing asked for.
#pragma once

#include "host/plot/documents.hpp"

namespace foata::plot {

// A result, and how it is told from the others.
struct Shown {
  const Json* result = nullptr;
  const Json* theory = nullptr;  // its exact laws and grids, recomputed; may be null JSON
  std::string label;             // empty if it is alone
  int colour = 0;
};
using ShownResults = std::vector<Shown>;

// Null JSON unless every step of the path exists.
const Json& member(const Json& object, std::initializer_list<std::string_view> path);

// The member of the result, or failing that of its theory.
const Json& known(const Shown& shown, std::initializer_list<std::string_view> path);

// It has no traces if there is nothing to draw.
Panel histogram_panel(const ShownResults& results, const std::string& statistic);
Panel series_panel(const ShownResults& results, const std::string& series);

// One for each result.
std::vector<Panel> density_panels(const ShownResults& results);
std::vector<Panel> residual_panels(const ShownResults& results);

// The unit square, shaded by size x size densities.
Panel density_panel(std::size_t size, const std::vector<double>& densities);

}  // namespace foata::plot
