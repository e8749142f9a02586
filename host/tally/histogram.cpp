#include "host/tally/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace foata {
namespace {

double start_of_bin(const Column& column, const ValueRange& range, uint32_t bin) {
  if (column.binning == Binning::linear) return (column.origin + bin - 1) / column.bins_per_unit;
  return std::bit_cast<double>(column.first + (widen(bin - 1) << column.shift)) / range.divisor;
}

// The value of the sample that has `rank` samples at or below it.
double value_at(const Summary& summary, double rank) {
  const auto& [first, width, counts, below, above, edges, is_logarithmic] = summary.histogram;
  const ValueRange& range = summary.range;
  if (rank > static_cast<double>(summary.count)) return std::numeric_limits<double>::infinity();
  if (rank < 1) return range.value_of(range.least);
  const double least = range.value_of(summary.min);
  const double greatest = range.value_of(summary.max);
  if (rank <= static_cast<double>(below)) return least;
  rank -= static_cast<double>(below);
  for (std::size_t k = 0; k < counts.size(); rank -= static_cast<double>(counts[k++])) {
    if (rank > static_cast<double>(counts[k])) continue;
    if (edges.empty()) return range.value_of(first + k);
    const double from = std::max(edges[k], least);
    const double to = std::min(edges[k + 1], greatest);
    const double value = std::lerp(from, to, (rank - 0.5) / static_cast<double>(counts[k]));
    if (range.is_real) return value;
    return std::max(std::floor(value * range.divisor), std::ceil(from * range.divisor)) /
           range.divisor;
  }
  return greatest;
}

}  // namespace

Histogram read_histogram(const Tally& tally, const Column& column, const ValueRange& range) {
  const Uint128* bins = &tally.cells[column.bin_cell];
  uint32_t begin = 1;
  uint32_t end = column.bins + 1;
  const bool is_logarithmic = column.binning == Binning::logarithmic;
  // Coarse bins are kept whole, so that every range of samples shows the same edges.
  if (column.has_unit_bins() || is_logarithmic) {
    while (begin < end && bins[end - 1] == 0) --end;
    while (begin < end && bins[begin] == 0) ++begin;
  }
  Histogram histogram{.counts = {bins + begin, bins + end},
                      .below = static_cast<uint64_t>(bins[0]),
                      .above = static_cast<uint64_t>(bins[column.bins + 1]),
                      .is_logarithmic = is_logarithmic};
  if (column.binning == Binning::integer) {
    histogram.first = column.first + begin - 1;
    histogram.width = uint64_t{1} << column.shift;
  } else {
    for (uint32_t bin = begin; bin <= end; ++bin)
      histogram.edges.push_back(start_of_bin(column, range, bin));
  }
  return histogram;
}

std::vector<Quantile> quantiles_of(const Summary& summary) {
  constexpr double kDeviations = 1.96;
  const auto samples = static_cast<double>(summary.count + summary.unfinished);
  std::vector<Quantile> quantiles;
  if (samples == 0) return quantiles;
  for (const double level : kQuantileLevels) {
    // The number of samples below the true quantile is binomial.
    const double rank = level * samples;
    const double reach = kDeviations * std::sqrt(rank * (1 - level));
    quantiles.push_back({value_at(summary, std::ceil(rank)),
                         value_at(summary, std::floor(rank - reach)),
                         value_at(summary, std::ceil(rank + reach) + 1)});
  }
  return quantiles;
}

}  // namespace foata
