// The three largest of some reals that are not negative.
#pragma once

#include <tuple>

#include "foata/core/reals.hpp"

namespace foata {

template <class Real>
struct LargestThree {
  Real first = 0.0;
  Real second = 0.0;
  Real third = 0.0;

  FOATA_INLINE void add(Real value) {
    third = max(third, min(second, value));
    second = max(second, min(first, value));
    first = max(first, value);
  }

  FOATA_INLINE auto members() { return std::tie(first, second, third); }
};

}  // namespace foata
