#include "host/plot/state_panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "foata/core/real_objects.hpp"

namespace foata::plot {
namespace {

constexpr uint64_t kMostLines = 32;
constexpr uint64_t kMostNamedLines = 6;
constexpr uint64_t kMostStateBars = 200;

struct AxisNames {
  std::string entry;
  std::string value;
};

AxisNames axis_names(const ObjectFormat& format) {
  static const std::map<std::string, AxisNames> kByColumn{
      {"block", {"block", "size"}},  {"length", {"excursion", "half-length"}},
      {"n", {"part", "count"}},      {"p", {"rank", "share"}},
      {"point", {"point", "block"}}, {"y", {"entry", "value"}}};
  const auto found = kByColumn.find(format.column_prefix);
  return found != kByColumn.end() ? found->second : AxisNames{"entry", format.column_prefix};
}

std::string note_of_cut(uint64_t shown, uint64_t entries) {
  return shown < entries ? fmt::format("the first {} of {} entries", shown, entries) : "";
}

Panel bars_of(const ObjectFormat& format, std::span<const uint32_t> words) {
  uint64_t entries = format.entries();
  while (format.padded && entries > 1 && entry_of(format, words, entries - 1) == 0) --entries;
  Trace bars{.style = Style::bars, .width = 0.8};
  for (uint64_t k = 0; k < std::min(entries, kMostStateBars); ++k) {
    bars.x.push_back(static_cast<double>(format.first_column + k));
    bars.y.push_back(entry_of(format, words, k));
  }
  return {.title = note_of_cut(bars.x.size(), entries),
          .x = {.label = axis_names(format).entry, .whole_numbers = true},
          .y = {.label = axis_names(format).value, .whole_numbers = !format.reals},
          .traces = {bars}};
}

}  // namespace

// All bits are set in a state that the trajectory did not reach, and make a NaN.
double entry_of(const ObjectFormat& format, std::span<const uint32_t> words, uint64_t k) {
  if (format.reals) return load_real(words, k);
  return words[k] == ~0U ? NAN : static_cast<double>(words[k]);
}

Panel state_panel(const ObjectFormat& format, std::span<const uint32_t> words) {
  if (format.times.empty()) return bars_of(format, words);
  const uint64_t entries = format.entries() / format.times.size();
  Panel panel{.title = note_of_cut(kMostLines, entries),
              .x = {.label = format.time_axis},
              .y = {.label = axis_names(format).value, .whole_numbers = !format.reals}};
  for (uint64_t k = 0; k < std::min(entries, kMostLines); ++k) {
    Trace line{.colour = static_cast<int>(k), .x = format.times};
    if (entries > 1 && entries <= kMostNamedLines) {
      line.label = fmt::format("{}{}", format.column_prefix, format.first_column + k);
    }
    for (uint64_t t = 0; t < format.times.size(); ++t) {
      line.y.push_back(entry_of(format, words, t * entries + k));
    }
    panel.traces.push_back(std::move(line));
  }
  return panel;
}

}  // namespace foata::plot
