// Tallies of given values, with no model behind them.
#pragma once

#include "host/tally/summary.hpp"

namespace foata::test {

// The values of each column follow those of the one before.
inline Tally tally_of(const TallyLayout& layout, const std::vector<uint64_t>& values) {
  const uint64_t samples = values.size() / layout.columns.size();
  std::vector<uint64_t> cells(layout.cells);
  tally_values(layout, values.data(), samples, samples, cells.data());
  Tally tally(layout);
  tally.add(layout, samples, cells.data());
  return tally;
}

inline Summary summary_of(const std::vector<uint64_t>& values, const Column& bins,
                          const ValueRange& range = {}) {
  const TallyLayout layout({bins}, false, 0);
  return summarise(tally_of(layout, values), layout.columns[0], range);
}

}  // namespace foata::test
