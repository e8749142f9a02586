#include "host/tally/layout.hpp"

#include <algorithm>
#include <cmath>

namespace foata {
namespace {

constexpr uint64_t kMostBins = 8192;
constexpr uint64_t kCoarseBins = 1024;
constexpr double kDeviationsSpanned = 16;

}  // namespace

bool is_wide(const ValueRange& range) { return range.greatest - range.least >= kMostBins; }

Column choose_bins(const ValueRange& range, const std::optional<Moments>& typical) {
  const uint64_t spread = range.greatest - range.least;
  if (!is_wide(range)) return {.first = range.least, .bins = low(spread + 1)};

  long double span = static_cast<long double>(spread) + 1;
  long double centre = range.least + span / 2;
  if (typical && typical->variance) {
    span = std::min<long double>(span, kDeviationsSpanned * std::sqrt(*typical->variance));
    centre = typical->mean;
  }
  Column column{.bins = low(2 * span <= kCoarseBins || span > kMostBins ? kCoarseBins : kMostBins)};
  while (std::ldexp(static_cast<long double>(column.bins), static_cast<int>(column.shift)) < span) {
    ++column.shift;
  }
  // Edges are multiples of the width, so they do not move with the last digits of `typical`.
  const uint64_t lowest = range.least >> column.shift;
  const uint64_t highest = range.greatest >> column.shift;
  const long double start =
      std::ldexp(centre, -static_cast<int>(column.shift)) - column.bins / 2.0L;
  const uint64_t last_start = highest - std::min<uint64_t>(highest - lowest, column.bins - 1);
  const auto first = static_cast<uint64_t>(std::clamp<long double>(start, lowest, last_start));
  column.first = first << column.shift;
  column.bins = low(std::min<uint64_t>(column.bins, highest - first + 1));
  return column;
}

TallyLayout::TallyLayout(std::vector<Column> bins, bool with_products, uint64_t counts)
    : columns(std::move(bins)) {
  for (Column& column : columns) {
    column.extreme_cell = maximum_cells;
    maximum_cells += 2;
  }
  product_cell = maximum_cells;
  for (Column& column : columns) {
    column.digit_cell = product_cell;
    column.bin_cell = column.digit_cell + kPowerDigits;
    product_cell = column.bin_cell + column.bin_cells();
  }
  if (with_products) pairs = low(columns.size() * (columns.size() - 1) / 2);
  count_cell = product_cell + pairs * kProductDigits;
  cells = count_cell + counts;
}

}  // namespace foata
