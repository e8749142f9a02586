// Cells of digits, read as the whole numbers that they add up to.
#pragma once

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <span>

#include "foata/core/tally.hpp"

namespace foata::exact_sums {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

// Its range holds the fourth power of any double, counted in units of the smallest.
inline long double to_real(const Integer& value) { return value.convert_to<long double>(); }

// A sum, kept as `digits` cells in each slot.
struct DigitSums {
  const Uint128* cells;
  uint32_t digits;
  uint32_t slots;
  uint32_t stride;

  Integer total(uint32_t bits_per_scale, bool is_signed) const {
    Integer total = 0;
    for (uint32_t slot = 0; slot < slots; ++slot) {
      const std::span sums(cells + slot * stride, digits);
      if (std::ranges::max(sums) == 0) continue;
      Integer part = 0;
      for (uint32_t k = digits; k-- > 0;) part = (part << 32) + Integer(sums[k]);
      part <<= slot / 2 * bits_per_scale;
      total += is_signed && slot % 2 == 1 ? -part : part;
    }
    return total;
  }
};

}  // namespace foata::exact_sums
