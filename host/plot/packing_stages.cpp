#include "host/plot/packing_stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "host/io/table.hpp"

namespace foata::plot {
namespace {

constexpr std::size_t kMostSingleSteps = 12;
constexpr std::size_t kStages = 6;
constexpr std::size_t kMostStackedItems = 150;
constexpr std::size_t kMostItemDots = 20'000;

// The first `count` items are packed, and those from `newest` on since the last picture.
struct Stage {
  std::span<const double> weights;
  std::span<const double> bins;
  std::size_t newest;
  std::size_t count;

  std::size_t bin_of(std::size_t item) const { return static_cast<std::size_t>(bins[item]) - 1; }
};

// Each item is a bar from the floor to its top, and those under it are painted over it.
std::vector<Trace> stacks(const Stage& stage, std::size_t all_bins) {
  // Blues for earlier items and oranges for new ones; neighbours in a bin differ in shade.
  constexpr std::array kColours{0, 5, 1, 4};
  std::vector<double> loads(all_bins);
  std::vector<std::size_t> heights(all_bins);
  std::vector<Trace> traces;
  for (std::size_t item = 0; item < stage.count; ++item) {
    const std::size_t bin = stage.bin_of(item);
    const std::size_t shade = heights[bin]++ % 2 + (item >= stage.newest ? 2 : 0);
    traces.push_back({.style = Style::bars,
                      .colour = kColours.at(shade),
                      .x = {stage.bins[item]},
                      .y = {loads[bin] += stage.weights[item]},
                      .width = 0.8});
  }
  std::ranges::reverse(traces);
  return traces;
}

Trace gaps(const Stage& stage, std::size_t all_bins, double capacity) {
  std::vector<double> loads(all_bins);
  for (std::size_t item = 0; item < stage.count; ++item) {
    loads[stage.bin_of(item)] += stage.weights[item];
  }
  // Where there are too many bins to draw, the emptiest of each few stands for them.
  const std::size_t group = (all_bins + kMostItemDots - 1) / kMostItemDots;
  std::erase(loads, 0);
  Trace trace{.style = Style::dots};
  for (std::size_t first = 0; first < loads.size(); first += group) {
    const auto some = std::span(loads).subspan(first, std::min(group, loads.size() - first));
    trace.x.push_back(static_cast<double>(first + 1));
    trace.y.push_back(std::max(capacity - std::ranges::min(some), 0.0));
  }
  return trace;
}

}  // namespace

std::vector<Panel> packing_stages(std::span<const double> weights, std::span<const double> bins,
                                  double capacity) {
  const std::size_t n = weights.size();
  const std::size_t stages = n <= kMostSingleSteps ? n : kStages;
  const double last_bin = std::ranges::max(bins);
  const auto all_bins = static_cast<std::size_t>(last_bin);
  const bool is_stacked = n <= kMostStackedItems;
  std::vector<Panel> panels;
  for (std::size_t k = 0; k < stages; ++k) {
    const Stage stage{weights, bins, k * n / stages, (k + 1) * n / stages};
    panels.push_back(
        {.title = stages == n ? fmt::format("item {}, of weight {:.3g}", k + 1, weights[k])
                              : fmt::format("after {} items", format_count(stage.count)),
         .x = {.label = "bin", .from = 0.4, .to = last_bin + 0.6, .whole_numbers = true},
         .y = {.label = is_stacked ? "load" : "gap", .from = 0, .to = capacity},
         .traces =
             is_stacked ? stacks(stage, all_bins) : std::vector{gaps(stage, all_bins, capacity)}});
  }
  return panels;
}

}  // namespace foata::plot
