#include "host/tally/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace foata {
namespace {

constexpr uint64_t kCoarseBins = 1024;
constexpr double kDeviationsSpanned = 16;

Column integer_bins(const ValueRange& range, const std::optional<Moments>& typical) {
  const uint64_t spread = range.greatest - range.least;
  long double span = static_cast<long double>(spread) + 1;
  long double centre = range.least + span / 2;
  if (typical && typical->variance) {
    span = std::min<long double>(
        span, kDeviationsSpanned * std::sqrt(*typical->variance) * range.divisor);
    centre = typical->mean * range.divisor;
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

// The width is a power of two and the edges are its multiples, so that finding a bin is exact.
Column linear_bins(const ValueRange& range, const std::optional<Moments>& typical) {
  const double least = range.value_of(range.least);
  const double greatest = range.value_of(range.greatest);
  const double centre = typical ? typical->mean : std::clamp(0.0, least, greatest);
  double span = greatest - least;
  if (typical && typical->variance > 0) {
    span = std::min(span, kDeviationsSpanned * std::sqrt(typical->variance.value_or(0)));
  }
  if (!std::isfinite(span) || span == 0)
    span = kDeviationsSpanned * std::max(std::abs(centre), 1.0);
  span = std::max({span, std::abs(centre) * 0x1p-40, 0x1p-1000});

  constexpr double kBins = kCoarseBins;
  const double per_unit = std::exp2(std::floor(std::log2(kBins / span)));
  const double lowest = std::floor(least * per_unit);
  const double highest = std::floor(greatest * per_unit);
  // One more bin than divides the range takes a value at its very end.
  const double origin =
      std::max(lowest, std::min(std::floor(centre * per_unit) - kBins / 2, highest - kBins));
  return {.bins = static_cast<uint32_t>(std::min(kBins, highest - origin) + 1),
          .binning = Binning::linear,
          .is_real = true,
          .origin = origin,
          .bins_per_unit = per_unit};
}

Column logarithmic_bins(const ValueRange& range) {
  constexpr uint32_t kShift = 52 - 6;  // 64 bins to a doubling
  const auto place = [&](uint64_t reported) {
    const double value = range.is_real ? range.value_of(reported) : static_cast<double>(reported);
    return std::bit_cast<uint64_t>(std::max(value, range.is_real ? 0x1p-1000 : 1)) >> kShift;
  };
  const bool is_bounded = std::isfinite(range.value_of(range.greatest));
  const uint64_t last = place(is_bounded ? range.greatest : std::bit_cast<uint64_t>(0x1p64));
  const uint64_t first = std::max(place(range.least), last - std::min(last, kMostBins - 1));
  return {.first = first << kShift,
          .shift = kShift,
          .bins = low(last - std::min(first, last) + 1),
          .binning = Binning::logarithmic,
          .is_real = range.is_real};
}

bool is_short(const ValueRange& range) {
  return !range.is_real && range.greatest - range.least < kMostBins;
}

}  // namespace

ValueRange ValueRange::of_reals(double least, double greatest) {
  return {.least = std::bit_cast<uint64_t>(least),
          .greatest = std::bit_cast<uint64_t>(greatest),
          .is_real = true};
}

double ValueRange::value_of(uint64_t reported) const {
  if (reported == kUnfinished) return std::numeric_limits<double>::quiet_NaN();
  return is_real ? std::bit_cast<double>(reported) : static_cast<double>(reported) / divisor;
}

bool needs_typical(const ValueRange& range) { return !is_short(range) && !range.heavy_tailed; }

Column choose_bins(const ValueRange& range, const std::optional<Moments>& typical) {
  if (is_short(range)) return {.first = range.least, .bins = low(range.greatest - range.least + 1)};
  if (range.heavy_tailed) return logarithmic_bins(range);
  return range.is_real ? linear_bins(range, typical) : integer_bins(range, typical);
}

TallyLayout::TallyLayout(std::vector<Column> bins, bool with_products, uint64_t counts)
    : columns(std::move(bins)) {
  for (Column& column : columns) {
    column.extreme_cell = maximum_cells;
    maximum_cells += 2;
  }
  count_cell = maximum_cells;
  for (Column& column : columns) {
    column.digit_cell = count_cell;
    column.bin_cell = column.digit_cell + column.slots() * kPowerDigits;
    count_cell = column.bin_cell + column.bin_cells();
  }
  for (uint32_t y = 0; with_products && y < columns.size(); ++y) {
    for (uint32_t x = 0; x < y; ++x) {
      pairs.push_back({x, y, count_cell});
      count_cell += product_slots(columns[x], columns[y]) * kProductDigits;
    }
  }
  cells = count_cell + counts;
}

}  // namespace foata
