#include "host/tally/unit_moments.hpp"

#include <cmath>

#include "host/tally/exact_sums.hpp"

namespace foata {
namespace {

using exact_sums::Integer;
using exact_sums::to_real;

Integer sum_of(const UnitLayout& layout, const Uint128* cells, uint32_t stratum, Factor x,
               Factor y = {}) {
  const UnitProduct& product = *layout.find(x, y);
  const exact_sums::DigitSums digits{cells + stratum * layout.stratum_cells + product.cell,
                                     kProductDigits, product.slots(), kProductDigits};
  return digits.total(kBitsPerScale, true);
}

// Reals are summed in units of the smallest.
int exponent_of(Factor factor) { return factor.format().is_real ? kLeastExponent : 0; }

}  // namespace

uint64_t UnitMoments::units_in(uint32_t stratum) const {
  return static_cast<uint64_t>(
      cells_[stratum * layout_.stratum_cells + layout_.find({}, {})->cell]);
}

uint64_t UnitMoments::units() const {
  uint64_t total = 0;
  for (uint32_t stratum = 0; stratum < shares_.size(); ++stratum) total += units_in(stratum);
  return total;
}

uint64_t UnitMoments::units_in_emptiest_stratum() const {
  uint64_t fewest = units_in(0);
  for (uint32_t stratum = 1; stratum < shares_.size(); ++stratum)
    fewest = min(fewest, units_in(stratum));
  return fewest;
}

long double UnitMoments::mean(Factor factor, uint64_t origin) const {
  // Strata count by their distance from the first, so shares that miss 1 by a rounding do no harm.
  long double first = 0;
  long double shift = 0;
  for (uint32_t stratum = 0; stratum < shares_.size(); ++stratum) {
    const Integer samples = Integer(units_in(stratum)) * layout_.unit;
    const Integer sum = sum_of(layout_, cells_, stratum, factor) - samples * origin;
    const long double own = to_real(sum) / to_real(samples);
    if (stratum == 0) first = own;
    shift += shares_[stratum] * (own - first);
  }
  return std::ldexp(first + shift, exponent_of(factor));
}

long double UnitMoments::covariance_of_means(Factor x, Factor y) const {
  long double total = 0;
  for (uint32_t stratum = 0; stratum < shares_.size(); ++stratum) {
    const auto sum = [&](Factor one, Factor other) {
      return sum_of(layout_, cells_, stratum, one, other);
    };
    const auto units = static_cast<long double>(units_in(stratum));
    const long double weight = shares_[stratum] / units / layout_.unit;
    total += weight * weight * to_real(sum(x, y) * units_in(stratum) - sum(x, {}) * sum(y, {})) /
             (units - 1);
  }
  return std::ldexp(total, exponent_of(x) + exponent_of(y));
}

}  // namespace foata
