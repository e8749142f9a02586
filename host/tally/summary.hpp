// From a tally to the numbers that users read. Sums are centred as exact integers and only then
// rounded, so nothing cancels.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "host/tally/tally.hpp"

namespace foata {

// Of the reported integers: counts[k] is the number in [first + k width, first + (k + 1) width).
struct Histogram {
  uint64_t first = 0;
  uint64_t width = 1;
  std::vector<uint64_t> counts;
  uint64_t below = 0;
  uint64_t above = 0;
  // For reals, and for logarithmic bins, these replace `first` and `width`. They are values of the
  // statistic, one more than there are counts.
  std::vector<double> edges;
  bool is_logarithmic = false;
};

// Each is infinite where it lies among the unfinished samples.
struct Quantile {
  double value = 0;
  double low = 0;  // of an interval that covers the true one 95 times in 100, whatever the law
  double high = 0;
};

inline constexpr std::array kQuantileLevels{0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99};

// One statistic over the samples that gave it a value. What they leave undefined is empty.
struct Summary {
  uint64_t count = 0;
  uint64_t unfinished = 0;

  std::optional<double> mean;
  std::optional<double> variance;         // unbiased
  std::optional<double> standard_error;   // none for a heavy tail
  std::optional<double> skewness;         // m3 / m2^1.5, from the sample's central moments
  std::optional<double> excess_kurtosis;  // m4 / m2^2 - 3

  std::vector<Quantile> quantiles;  // for a heavy tail: at kQuantileLevels, of all the samples

  // These describe the reported words, which `range` turns into values.
  ValueRange range;
  uint64_t min = 0;
  uint64_t max = 0;
  Histogram histogram;
  std::array<std::string, kPowers> power_sums;  // in decimal; 5p-3 stands for 5 * 2^-3
};

Summary summarise(const Tally& tally, const Column& column, const ValueRange& range);

struct Covariances {
  // Square, in the order of the columns. NaN where undefined: for one sample, or where a statistic
  // has unfinished samples.
  std::vector<std::vector<double>> matrix;
  std::vector<std::string> product_sums;  // in decimal, in the layout's order of pairs
};

Covariances summarise_covariances(const Tally& tally, const TallyLayout& layout,
                                  std::span<const Summary> summaries);

}  // namespace foata
