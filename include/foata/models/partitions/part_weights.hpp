// The weights of k parts: a list among the plan's tables, or one that they all have.
#pragma once

#include "foata/core/reals.hpp"

namespace foata {

struct PartWeights {
  uint32_t parts = 0;
  // If not, the tables start with two doubles for each part: its weight, and all that comes after.
  bool are_equal = false;
  double common = 0;
  double dust = 0;  // a weight that belongs to no part, and comes after them all

  // The part may differ from lane to lane.
  template <class U32>
  FOATA_INLINE auto of(const uint32_t* tables, U32 part) const {
    using Real = decltype(gather_real(tables, part));
    return are_equal ? Real(common) : gather_real(tables, part + part);
  }

  FOATA_INLINE double after(const uint32_t* tables, uint32_t part) const {
    return are_equal ? (parts - 1 - part) * common + dust : gather_real(tables, 2 * part + 1);
  }
};

}  // namespace foata
