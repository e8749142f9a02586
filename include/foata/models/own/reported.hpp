#pragma once

#include "foata/core/reals.hpp"

namespace foata {

// The bits of a real that a user's code worked out. Back ends differ in the bits of a NaN, and one
// of them would pass for kUnfinished.
template <class Real>
FOATA_INLINE auto reported_real(Real value) {
  // NOLINTNEXTLINE(misc-redundant-expression): false for a NaN
  return bits_of(select(value == value, value, Real(std::numeric_limits<double>::quiet_NaN())));
}

}  // namespace foata
