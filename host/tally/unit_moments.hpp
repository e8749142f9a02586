// From the sums over units to the means of factors and the covariances of those means. Sums are
// centred as exact integers and only then rounded.
#pragma once

#include <span>

#include "host/tally/units.hpp"

namespace foata {

class UnitMoments {
 public:
  // `counts` are the tally's, and `shares` the strata's probabilities. All must outlive it.
  UnitMoments(const UnitLayout& layout, const Uint128* counts, std::span<const double> shares)
      : layout_(layout), cells_(counts + layout.first_count), shares_(shares) {}

  uint64_t units() const;
  // The rest needs two in every stratum.
  uint64_t units_in_emptiest_stratum() const;

  // Of one sample, less the origin.
  long double mean(Factor factor, uint64_t origin = 0) const;
  long double covariance_of_means(Factor x, Factor y) const;

 private:
  uint64_t units_in(uint32_t stratum) const;

  const UnitLayout& layout_;
  const Uint128* cells_;
  std::span<const double> shares_;
};

}  // namespace foata
