#include "host/plot/partition_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "host/io/partition_text.hpp"

namespace foata::plot {
namespace {

using std::uint32_t;
using WordSpan = std::span<const uint32_t>;

// More than these would not show.
constexpr std::size_t kMostNamedLeaves = 16;
constexpr std::size_t kMostTwigs = 5000;
constexpr std::size_t kMostTableBars = 1000;
constexpr std::size_t kMostBands = 400;

std::string title_of_empty(WordSpan state) { return is_reached(state) ? "empty" : "cut short"; }

void add_point(Trace& trace, double x, double y) {
  trace.x.push_back(x);
  trace.y.push_back(y);
}

// The tables with the largest areas, each with its rank.
std::map<uint32_t, std::size_t> largest_tables(const std::map<uint32_t, double>& areas) {
  std::vector<std::pair<double, uint32_t>> by_area;
  by_area.reserve(areas.size());
  for (const auto& [table, area] : areas) by_area.emplace_back(-area, table);
  std::ranges::sort(by_area);
  std::map<uint32_t, std::size_t> ranks;
  for (std::size_t rank = 0; rank < std::min(by_area.size(), kMostBands); ++rank) {
    ranks[by_area[rank].second] = rank;
  }
  return ranks;
}

}  // namespace

// One line goes around the tree, along each edge and back.
Panel tree_panel(WordSpan parents) {
  const WordSpan used = used_words(parents);
  if (used.empty()) return {.title = title_of_empty(parents)};
  const std::vector<TourStop> tour = tour_of(used);
  const std::size_t leaves = (used.size() + 1) / 2;
  Panel panel{.x = {.label = "depth", .whole_numbers = true},
              .y = {.label = leaves <= kMostNamedLeaves ? "leaf" : "place of the leaf",
                    .whole_numbers = true}};

  // A branch point stands in the gap between its sides.
  std::vector<double> place(used.size() + 1);
  std::vector<std::size_t> leaves_under(used.size() + 1, 1);
  std::size_t passed = 0;
  for (const auto [kind, node] : tour) {
    if (kind == TourStop::before_sides) leaves_under[node] = passed;
    if (kind == TourStop::between_sides) place[node] = static_cast<double>(passed) - 0.5;
    if (kind == TourStop::after_sides) leaves_under[node] = passed - leaves_under[node];
    if (kind != TourStop::leaf) continue;
    place[node] = static_cast<double>(passed++);
    if (leaves <= kMostNamedLeaves) panel.y.categories.push_back(std::to_string(node));
  }

  const std::size_t least_shown = 1 + leaves / kMostTwigs;
  if (least_shown > 1) panel.title = fmt::format("subtrees of at least {} leaves", least_shown);
  Trace& line = panel.traces.emplace_back();
  double depth = 0;
  for (const auto [kind, node] : tour) {
    if (leaves_under[node] < least_shown || kind == TourStop::between_sides) continue;
    const double above = place[used[node - 1]];
    if (kind != TourStop::after_sides) {
      add_point(line, depth - 1, above);
      add_point(line, depth - 1, place[node]);
      add_point(line, depth++, place[node]);
    }
    if (kind != TourStop::before_sides) {
      add_point(line, --depth - 1, place[node]);
      add_point(line, depth - 1, above);
    }
  }
  return panel;
}

Panel sizes_panel(WordSpan sizes) {
  const WordSpan used = used_words(sizes);
  if (used.empty()) return {.title = title_of_empty(sizes)};
  Trace bars{.style = Style::bars, .width = 0.8};
  for (const uint32_t size : used.first(std::min(used.size(), kMostTableBars))) {
    add_point(bars, static_cast<double>(bars.x.size() + 1), size);
  }
  return {.title = used.size() > kMostTableBars
                       ? fmt::format("the first {} of {} tables", kMostTableBars, used.size())
                       : "",
          .x = {.label = "table", .whole_numbers = true},
          .y = {.label = "customers", .whole_numbers = true},
          .traces = {bars}};
}

// A row is shown until halfway to the times before and after it.
Panel bands_panel(WordSpan rows, std::span<const double> times, const std::string& time_axis,
                  bool as_shares) {
  const std::size_t row_words = rows.size() / times.size();
  const auto for_each_table = [&](auto visit) {
    for (std::size_t k = 0; k < times.size(); ++k) {
      const WordSpan row = used_words(rows.subspan(k * row_words, row_words));
      double customers = 0;
      for (std::size_t at = 1; at < row.size(); at += 2) customers += row[at];
      double bottom = 0;
      for (std::size_t at = 0; at < row.size(); at += 2) {
        const double height = row[at + 1] / (as_shares ? customers : 1);
        visit(k, row[at], bottom, height);
        bottom += height;
      }
    }
  };
  std::map<uint32_t, double> areas;
  double top = 0;
  for_each_table([&](std::size_t /*k*/, uint32_t table, double bottom, double height) {
    areas[table] += height;
    top = std::max(top, bottom + height);
  });
  const std::map<uint32_t, std::size_t> ranks = largest_tables(areas);

  Panel panel{.title = is_reached(rows) ? "" : "cut short",
              .x = {.label = time_axis, .from = times.front(), .to = times.back()},
              .y = {.label = as_shares ? "share of the customers" : "customers",
                    .from = 0,
                    .to = as_shares ? 1 : top,
                    .whole_numbers = !as_shares},
              .traces = std::vector<Trace>(ranks.size(), {.style = Style::layer})};
  for_each_table([&](std::size_t k, uint32_t table, double bottom, double height) {
    const auto rank = ranks.find(table);
    if (rank == ranks.end()) return;
    Trace& band = panel.traces[rank->second];
    band.colour = static_cast<int>(rank->second);
    for (const std::size_t neighbour : {k - (k > 0), std::min(k + 1, times.size() - 1)}) {
      add_point(band, std::midpoint(times[k], times[neighbour]), bottom + height / 2);
      band.error.push_back(height / 2);
    }
  });
  return panel;
}

}  // namespace foata::plot
