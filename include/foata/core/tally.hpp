// How values become counts, for every back end.
//
// A tally is an array of unsigned cells that start at 0. The first few keep maxima and the rest
// keep sums, so tallies merge cell by cell, in any order, with no rounding. That holds for reals
// too: a double is an integer times a power of two, and each range of powers has its own sums.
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

// A double's 53 bits fit in 64 at any of 12 shifts, so it is +-magnitude 2^(12 scale - 1074).
inline constexpr uint32_t kBitsPerScale = 12;
inline constexpr uint32_t kScales = 171;
inline constexpr int kLeastExponent = -1074;

// A value as it is summed. An integer has scale 0.
struct Term {
  uint64_t magnitude = 0;
  uint32_t scale = 0;
  bool is_negative = false;

  // Each slot has sums of its own.
  constexpr uint32_t slot() const { return 2 * scale + is_negative; }
};

constexpr uint32_t slot_of_product(const Term& x, const Term& y) {
  return 2 * (x.scale + y.scale) + (x.is_negative != y.is_negative);
}

inline constexpr uint64_t kSignBit = uint64_t{1} << 63;

enum class Binning : uint32_t {
  integer,     // bin b starts at the value first + (b - 1) 2^shift
  linear,      // at the real (origin + b - 1) / bins_per_unit
  logarithmic  // at the double whose bits are first + (b - 1) 2^shift
};

// The cells of one statistic.
struct Column {
  // The bins are 1 to `bins`. Bin 0 takes what lies below them, bin `bins` + 1 what lies above, and
  // bin `bins` + 2 the samples that have no value.
  uint64_t first = 0;
  uint32_t shift = 0;
  uint32_t bins = 0;
  Binning binning = Binning::integer;
  bool is_real = false;  // a value is the bits of a double
  double origin = 0;
  double bins_per_unit = 0;

  uint32_t extreme_cell = 0;  // the largest rank, then the largest ~rank
  uint32_t digit_cell = 0;    // kPowerDigits for each slot
  uint32_t bin_cell = 0;

  constexpr uint32_t bin_cells() const { return bins + 3; }
  constexpr uint32_t slots() const { return is_real ? 2 * kScales : 1; }
  constexpr bool has_unit_bins() const { return binning == Binning::integer && shift == 0; }

  FOATA_INLINE uint32_t bin_of(uint64_t value) const {
    if (value == kUnfinished) return bins + 2;
    if (binning == Binning::linear) {
      const double place = __builtin_bit_cast(double, value) * bins_per_unit - origin;
      return place < 0 ? 0 : 1 + (place < bins ? static_cast<uint32_t>(place) : bins);
    }
    if (binning == Binning::logarithmic) {
      if (!is_real) value = __builtin_bit_cast(uint64_t, static_cast<double>(value));
      if (value >= kSignBit) return 0;
    }
    return value < first ? 0 : 1 + low(min((value - first) >> shift, widen(bins)));
  }

  // A bin that holds one value gives its moments for free. Only the other values pay for power sums
  // and extremes.
  FOATA_INLINE bool needs_powers(uint32_t bin) const {
    return (!has_unit_bins() || bin - 1 >= bins) && bin != bins + 2;
  }

  FOATA_INLINE Term term_of(uint64_t value) const {
    if (!is_real) return {value};
    const uint32_t exponent = max(high(value) >> 20 & 0x7FF, 1U) - 1;
    const uint64_t mantissa = (value & ~kSignBit) - (widen(exponent) << 52);
    return {mantissa << exponent % kBitsPerScale, exponent / kBitsPerScale, value >= kSignBit};
  }

  // Ranks are in the order of the values.
  constexpr uint64_t rank_of(uint64_t value) const {
    return !is_real ? value : value > kSignBit ? ~value : value | kSignBit;
  }
  constexpr uint64_t value_of_rank(uint64_t rank) const {
    return !is_real ? rank : rank < kSignBit ? ~rank : rank ^ kSignBit;
  }
};

constexpr uint32_t product_slots(const Column& x, const Column& y) {
  return x.is_real && y.is_real ? 2 * x.slots() : x.is_real ? x.slots() : y.slots();
}

// The sum of x y, for a covariance, is kept as the sums of its four digits in each slot.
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
  std::array<uint64_t, kPowers> power{1};
  FOATA_UNROLL
  for (uint32_t p = 1; p <= kPowers; ++p) {
    Uint128 carry = 0;
    const uint32_t words = (kDigits * p + 1) / 2;
    FOATA_UNROLL
    for (uint32_t k = 0; k < words; ++k) {
      carry += Uint128{power[k]} * value;
      power[k] = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
    FOATA_UNROLL
    for (uint32_t k = 0; k < kDigits * p; ++k) {
      add(first_digit_of_power(p) + k, low(power[k / 2] >> k % 2 * 32));
    }
  }
}

}  // namespace foata
