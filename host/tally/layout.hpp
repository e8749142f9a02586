// Which cell of a tally holds what. It follows from the request alone, so it is the same for every
// back end and every range of samples.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "foata/core/tally.hpp"
#include "host/theory/law.hpp"

namespace foata {

// The integers that a sampler reports for a statistic. The statistic is that integer / divisor.
struct ValueRange {
  uint64_t least = 0;
  uint64_t greatest = 0;
  double divisor = 1;
  bool can_be_unfinished = false;
};

// Bins of width 1 over the whole range if it is short. Otherwise the bins surround `typical`, the
// moments of the reported integer, and widen until they span 16 standard deviations.
Column choose_bins(const ValueRange& range, const std::optional<Moments>& typical);

// Whether choose_bins would use `typical`.
bool is_wide(const ValueRange& range);

struct TallyLayout {
  std::vector<Column> columns;
  uint32_t maximum_cells = 0;  // these come first; all the others are sums
  uint32_t product_cell = 0;   // the pairs (0, 1), (0, 2), (1, 2), (0, 3), ...
  uint32_t pairs = 0;
  uint32_t count_cell = 0;  // the cells that samplers add to directly
  uint64_t cells = 0;

  TallyLayout() = default;
  TallyLayout(std::vector<Column> bins, bool with_products, uint64_t counts);
};

}  // namespace foata
