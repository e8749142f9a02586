#include "host/tally/summary.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>

namespace foata {
namespace {

// N^3 times a sum of N fourth powers needs 512 bits, and the signs and small factors a few more.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<576, 576>>;

long double to_real(const Integer& value) { return value.convert_to<long double>(); }

Integer from_digit_sums(const Uint128* sums, uint32_t digits) {
  Integer total = 0;
  for (uint32_t k = digits; k-- > 0;) total = (total << 32) + Integer(sums[k]);
  return total;
}

Histogram read_histogram(const Tally& tally, const Column& column) {
  const Uint128* bins = &tally.cells[column.bin_cell];
  uint32_t begin = 1;
  uint32_t end = column.bins + 1;
  // Coarse bins are kept whole, so that every range of samples shows the same edges.
  if (column.shift == 0) {
    while (begin < end && bins[end - 1] == 0) --end;
    while (begin < end && bins[begin] == 0) ++begin;
  }
  return {.first = column.first + begin - 1,
          .width = uint64_t{1} << column.shift,
          .counts = {bins + begin, bins + end},
          .below = static_cast<uint64_t>(bins[0]),
          .above = static_cast<uint64_t>(bins[column.bins + 1])};
}

void set_moments(Summary& summary, const std::array<Integer, kPowers>& sums) {
  if (summary.count == 0) return;
  const Integer n = summary.count;
  const auto count = static_cast<long double>(summary.count);
  const long double divisor = summary.divisor;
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
  summary.standard_error = static_cast<double>(std::sqrt(variance / count));
  if (second == 0) return;
  summary.skewness = static_cast<double>(to_real(third) / std::pow(to_real(second), 1.5L));
  summary.excess_kurtosis =
      static_cast<double>(to_real(fourth - 3 * second * second) / to_real(second * second));
}

}  // namespace

Summary summarise(const Tally& tally, const Column& column, double divisor) {
  Summary summary;
  summary.unfinished = static_cast<uint64_t>(tally.cells[column.bin_cell + column.bins + 2]);
  summary.count = tally.samples - summary.unfinished;
  summary.divisor = divisor;
  summary.histogram = read_histogram(tally, column);
  summary.max = static_cast<uint64_t>(tally.cells[column.extreme_cell]);
  summary.min = ~static_cast<uint64_t>(tally.cells[column.extreme_cell + 1]);

  std::array<Integer, kPowers> sums;
  for (uint32_t p = 1; p <= kPowers; ++p) {
    sums[p - 1] = from_digit_sums(&tally.cells[column.digit_cell + first_digit_of_power(p)], 2 * p);
  }
  const Histogram& histogram = summary.histogram;
  for (uint64_t k = 0; histogram.width == 1 && k < histogram.counts.size(); ++k) {
    if (histogram.counts[k] == 0) continue;
    const uint64_t value = histogram.first + k;
    summary.min = std::min(summary.min, value);
    summary.max = std::max(summary.max, value);
    Integer term = histogram.counts[k];
    for (Integer& sum : sums) sum += term *= value;
  }
  std::ranges::transform(sums, summary.power_sums.begin(),
                         [](const Integer& sum) { return sum.str(); });
  set_moments(summary, sums);
  return summary;
}

Covariances summarise_covariances(const Tally& tally, const TallyLayout& layout,
                                  std::span<const Summary> summaries) {
  constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
  Covariances result;
  result.matrix.assign(summaries.size(), std::vector<double>(summaries.size(), kUndefined));
  const Uint128* digits = tally.cells.data() + layout.product_cell;
  const auto count = static_cast<long double>(tally.samples);
  for (std::size_t y = 0; y < summaries.size(); ++y) {
    result.matrix[y][y] = summaries[y].variance.value_or(kUndefined);
    for (std::size_t x = 0; x < y; ++x, digits += kProductDigits) {
      const Integer products = from_digit_sums(digits, kProductDigits);
      result.product_sums.push_back(products.str());
      if (tally.samples < 2 || summaries[x].unfinished + summaries[y].unfinished > 0) continue;
      const Integer centred = products * tally.samples - Integer(summaries[x].power_sums[0]) *
                                                             Integer(summaries[y].power_sums[0]);
      result.matrix[x][y] = result.matrix[y][x] = static_cast<double>(
          to_real(centred) / count / (count - 1) / summaries[x].divisor / summaries[y].divisor);
    }
  }
  return result;
}

}  // namespace foata
