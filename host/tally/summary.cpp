#include "host/tally/summary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "foata/core/error.hpp"
#include "host/tally/exact_sums.hpp"
#include "host/tally/histogram.hpp"

namespace foata {
namespace {

using exact_sums::DigitSums;
using exact_sums::Integer;
using exact_sums::to_real;

// The statistic is a column's integer over this.
long double divisor_of(const ValueRange& range) {
  return range.is_real ? std::ldexp(1.0L, -kLeastExponent) : range.divisor;
}

std::array<Integer, kPowers> power_sums(const Tally& tally, const Column& column) {
  std::array<Integer, kPowers> sums;
  for (uint32_t p = 1; p <= kPowers; ++p) {
    const DigitSums digits{&tally.cells[column.digit_cell + first_digit_of_power(p)], 2 * p,
                           column.slots(), kPowerDigits};
    sums[p - 1] = digits.total(p * kBitsPerScale, p % 2 == 1);
  }
  for (uint32_t k = 0; column.has_unit_bins() && k < column.bins; ++k) {
    if (tally.cells[column.bin_cell + 1 + k] == 0) continue;
    Integer term = tally.cells[column.bin_cell + 1 + k];
    for (Integer& sum : sums) sum += term *= column.first + k;
  }
  return sums;
}

// Of a sum of products of which `reals` factors are real.
std::string exact_text(const Integer& sum, uint32_t reals) {
  if (reals == 0 || sum == 0) return sum.str();
  const auto zeros = static_cast<int>(lsb(abs(sum)));
  return (sum / (Integer(1) << zeros)).str() + 'p' +
         std::to_string(zeros + static_cast<int>(reals) * kLeastExponent);
}

void set_extremes(Summary& summary, const Tally& tally, const Column& column) {
  summary.max = column.value_of_rank(static_cast<uint64_t>(tally.cells[column.extreme_cell]));
  summary.min = column.value_of_rank(~static_cast<uint64_t>(tally.cells[column.extreme_cell + 1]));
  const Histogram& histogram = summary.histogram;
  if (column.has_unit_bins() && !histogram.counts.empty()) {
    summary.min = std::min(summary.min, histogram.first);
    summary.max = std::max(summary.max, histogram.first + histogram.counts.size() - 1);
  }
}

void set_moments(Summary& summary, const std::array<Integer, kPowers>& sums) {
  if (summary.count == 0) return;
  const Integer n = summary.count;
  const auto count = static_cast<long double>(summary.count);
  const long double divisor = divisor_of(summary.range);
  const auto& [s1, s2, s3, s4] = sums;
  summary.mean = static_cast<double>(to_real(s1) / count / divisor);
  if (summary.count == 1) return;

  // N^p times the central moment of order p.
  const Integer square = s1 * s1;
  const Integer second = n * s2 - square;
  const Integer third = n * (n * s3 - 3 * s1 * s2) + 2 * square * s1;
  const Integer fourth = n * (n * (n * s4 - 4 * s1 * s3) + 6 * square * s2) - 3 * square * square;
  const long double variance = to_real(second) / count / (count - 1) / divisor / divisor;
  summary.variance = static_cast<double>(variance);
  if (!summary.range.heavy_tailed)
    summary.standard_error = static_cast<double>(std::sqrt(variance / count));
  if (second == 0) return;
  summary.skewness = static_cast<double>(to_real(third) / std::pow(to_real(second), 1.5L));
  summary.excess_kurtosis =
      static_cast<double>(to_real(fourth - 3 * second * second) / to_real(second * second));
}

}  // namespace

Summary summarise(const Tally& tally, const Column& column, const ValueRange& range) {
  Summary summary{.range = range, .histogram = read_histogram(tally, column, range)};
  summary.unfinished = static_cast<uint64_t>(tally.cells[column.bin_cell + column.bins + 2]);
  summary.count = tally.samples - summary.unfinished;
  set_extremes(summary, tally, column);
  const std::array<Integer, kPowers> sums = power_sums(tally, column);
  for (uint32_t p = 1; p <= kPowers; ++p)
    summary.power_sums[p - 1] = exact_text(sums[p - 1], p * column.is_real);
  set_moments(summary, sums);
  if (range.heavy_tailed) summary.quantiles = quantiles_of(summary);
  return summary;
}

Covariances summarise_covariances(const Tally& tally, const TallyLayout& layout,
                                  std::span<const Summary> summaries) {
  constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
  Covariances result;
  result.matrix.assign(summaries.size(), std::vector<double>(summaries.size(), kUndefined));
  std::vector<Integer> sums;
  for (std::size_t c = 0; c < summaries.size(); ++c) {
    result.matrix[c][c] = summaries[c].variance.value_or(kUndefined);
    sums.push_back(power_sums(tally, layout.columns[c])[0]);
  }
  const auto count = static_cast<long double>(tally.samples);
  for (const auto& [x, y, cell] : layout.pairs) {
    const Column& one = layout.columns[x];
    const Column& other = layout.columns[y];
    const DigitSums digits{&tally.cells[cell], kProductDigits, product_slots(one, other),
                           kProductDigits};
    const Integer products = digits.total(kBitsPerScale, true);
    result.product_sums.push_back(exact_text(products, uint32_t{one.is_real} + other.is_real));
    if (tally.samples < 2 || summaries[x].unfinished + summaries[y].unfinished > 0) continue;
    const long double centred = to_real(products * tally.samples - sums[x] * sums[y]);
    result.matrix[x][y] = result.matrix[y][x] =
        static_cast<double>(centred / count / (count - 1) / divisor_of(summaries[x].range) /
                            divisor_of(summaries[y].range));
  }
  return result;
}

}  // namespace foata
