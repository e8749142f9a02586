// How values become counts, for every back end.
//
// A tally is an array of unsigned cells that start at 0. The first few keep maxima and the rest
// keep sums, so tallies merge cell by cell, in any order, with no rounding.
#pragma once

#include <array>

#include "foata/core/scalar_ops.hpp"

namespace foata {

// A sample adds less than 2^32 to a statistic's cells, so in a batch they stay within 64 bits, and
// its bins within 32.
inline constexpr uint64_t kMaxBatch = uint64_t{1} << 31;

// The sum of x^p, for p = 1 to 4, is kept as 2p sums of the 32-bit digits of x^p, with no carries.
inline constexpr uint32_t kPowers = 4;
constexpr uint32_t first_digit_of_power(uint32_t power) { return power * (power - 1); }
inline constexpr uint32_t kPowerDigits = first_digit_of_power(kPowers + 1);

// Reported in place of a value that the sample did not reach, such as the time of a hit that never
// came. Such samples are counted apart.
inline constexpr uint64_t kUnfinished = ~uint64_t{0};

// The cells of one statistic.
struct Column {
  // Bin b, from 1 to `bins`, starts at first + (b - 1) 2^shift. Bin 0 takes what lies below them,
  // bin `bins` + 1 what lies above, and bin `bins` + 2 the samples that have no value.
  uint64_t first = 0;
  uint32_t shift = 0;
  uint32_t bins = 0;

  uint32_t extreme_cell = 0;  // the largest x, then the largest ~x
  uint32_t digit_cell = 0;
  uint32_t bin_cell = 0;

  constexpr uint32_t bin_cells() const { return bins + 3; }

  FOATA_INLINE uint32_t bin_of(uint64_t value) const {
    if (value == kUnfinished) return bins + 2;
    return value < first ? 0 : 1 + low(min((value - first) >> shift, widen(bins)));
  }

  // A bin that holds one value gives its moments for free. Only the other values pay for power sums
  // and extremes.
  FOATA_INLINE bool needs_powers(uint32_t bin) const {
    return (shift != 0 || bin - 1 >= bins) && bin != bins + 2;
  }
};

// The sum of x y, for a covariance, is kept as the sums of its four digits.
inline constexpr uint32_t kProductDigits = 4;

template <class Add>
FOATA_INLINE void for_each_product_digit(uint64_t x, uint64_t y, Add add) {
  const Uint128 product = Uint128{x} * y;
  FOATA_UNROLL
  for (uint32_t k = 0; k < kProductDigits; ++k) add(k, static_cast<uint32_t>(product >> (32 * k)));
}

// Calls add(index, digit) for the digits of the powers of a value that has kDigits digits.
template <uint32_t kDigits, class Add>
FOATA_INLINE void for_each_power_digit(uint64_t value, Add add) {
  const std::array<uint32_t, 2> factor{low(value), high(value)};
  std::array<uint32_t, kDigits * kPowers> power{1};
  FOATA_UNROLL
  for (uint32_t p = 1; p <= kPowers; ++p) {
    const uint32_t length = max(1U, kDigits * (p - 1));
    std::array<uint32_t, kDigits * kPowers> product{};
    FOATA_UNROLL
    for (uint32_t f = 0; f < kDigits; ++f) {
      uint64_t carry = 0;
      FOATA_UNROLL
      for (uint32_t k = 0; k < length; ++k) {
        carry += widen(power[k]) * factor[f] + product[k + f];
        product[k + f] = low(carry);
        carry >>= 32;
      }
      product[length + f] = low(carry);
    }
    power = product;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kDigits * p; ++k) add(first_digit_of_power(p) + k, power[k]);
  }
}

}  // namespace foata
