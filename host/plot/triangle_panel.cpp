#include "host/plot/triangle_panel.hpp"

#include <cmath>
#include <numbers>

namespace foata::plot {
namespace {

constexpr double kSide = 1.24;                               // of the panel, along the base
constexpr double kHeight = kSide * 2 / std::numbers::sqrt3;  // in shares

Trace mark(const Trace& path, std::size_t point, std::string label, int colour) {
  return {.style = Style::points,
          .label = std::move(label),
          .colour = colour,
          .x = {path.x[point]},
          .y = {path.y[point]}};
}

}  // namespace

Panel triangle_panel(const ObjectFormat& format, std::span<const uint32_t> words) {
  if (format.times.empty()) return state_panel(format, words);
  Trace path{.label = "path"};
  for (uint64_t first = 0; first < format.entries(); first += 3) {
    const auto entry = [&](uint64_t k) { return entry_of(format, words, first + k); };
    const double total = entry(0) + entry(1) + entry(2);
    if (!(total > 0)) continue;  // nothing is left, or the state was not reached
    path.x.push_back((entry(1) + entry(2) / 2) / total);
    path.y.push_back(entry(2) / total);
  }
  const std::string name = format.column_prefix;
  Panel panel{
      .x = {.from = (1 - kSide) / 2,
            .to = (1 + kSide) / 2,
            .categories = {name + "1 alone", name + "2 alone"}},
      .y = {.label = "share of " + name + "3", .from = (1 - kHeight) / 2, .to = (1 + kHeight) / 2},
      .traces = {{.colour = kBlack, .x = {0, 1, 0.5, 0}, .y = {0, 0, 1, 0}}, path},
      .square = true};
  if (path.x.empty()) return panel;
  panel.traces.push_back(mark(path, 0, "start", 2));
  panel.traces.push_back(mark(path, path.x.size() - 1, "end", 1));
  return panel;
}

}  // namespace foata::plot
