// Which cell of a tally holds what. It follows from the request alone, so it is the same for every
// back end and every range of samples.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "foata/core/tally.hpp"
#include "host/theory/law.hpp"

namespace foata {

// The words that a sampler reports for a statistic. The statistic is such an integer / divisor, or
// else a real whose bits they are.
struct ValueRange {
  uint64_t least = 0;
  uint64_t greatest = 0;
  double divisor = 1;
  bool can_be_unfinished = false;
  // Its mean or variance may be infinite, so it gets quantiles in place of a standard error. An
  // unfinished sample counts there as larger than any other.
  bool heavy_tailed = false;
  bool is_real = false;

  // The bounds only place the bins, and may be infinite.
  static ValueRange of_reals(double least, double greatest);

  bool is_whole() const { return !is_real && divisor == 1; }
  // NaN for kUnfinished.
  double value_of(uint64_t reported) const;
};

inline constexpr uint64_t kMostBins = 8192;

// Bins of width 1 over the whole range if it is short, and logarithmic ones for a heavy tail.
// Otherwise the bins surround `typical`, the statistic's moments, and widen until they span 16
// standard deviations.
Column choose_bins(const ValueRange& range, const std::optional<Moments>& typical);

// Whether choose_bins would use `typical`.
bool needs_typical(const ValueRange& range);

// The sums of the products of two columns.
struct ColumnPair {
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t cell = 0;
};

struct TallyLayout {
  std::vector<Column> columns;
  std::vector<ColumnPair> pairs;  // (0, 1), (0, 2), (1, 2), (0, 3), ...
  uint32_t maximum_cells = 0;     // these come first; all the others are sums
  uint32_t count_cell = 0;        // the cells that samplers add to directly
  uint64_t cells = 0;

  TallyLayout() = default;
  TallyLayout(std::vector<Column> bins, bool with_products, uint64_t counts);
};

}  // namespace foata
