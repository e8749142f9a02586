// Sums over the independent units of a run: which cell holds what, and filling them on the host.
#pragma once

#include <vector>

#include "foata/core/unit_sums.hpp"

namespace foata {

struct UnitLayout {
  uint32_t unit = 1;  // samples
  Strata strata;
  uint64_t first_count = 0;  // where its cells start among the tally's counts

  std::vector<Factor> factors;
  std::vector<UnitProduct> products;
  uint32_t stratum_cells = 0;

  uint64_t cells() const { return uint64_t{strata.count} * stratum_cells; }

  // Makes room for all that the means and covariances of these factors need.
  void include(const std::vector<Factor>& together);
  // Null if it was never included.
  const UnitProduct* find(Factor x, Factor y) const;
};

// Adds whole units to a batch's counts. values[c * stride + s] is column c of sample first + s.
void tally_units(const UnitLayout& layout, const uint64_t* values, uint64_t stride, uint64_t first,
                 uint64_t samples, uint64_t* counts);

}  // namespace foata
