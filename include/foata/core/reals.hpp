// Double-precision lanes: the operations for a single lane. host/cpu/real_vector.hpp has the same
// ones for vectors, with the arithmetic and comparison operators.
//
// Each is exact or correctly rounded, and no compiler may fuse or reorder them, so whatever is
// built from them has the same bits on every back end. A NaN is the exception: keep it out of
// results.
#pragma once

#include <limits>
#include <utility>

#include "foata/core/scalar_ops.hpp"

namespace foata {

FOATA_INLINE double real_from_bits(uint64_t bits) { return __builtin_bit_cast(double, bits); }
FOATA_INLINE uint64_t bits_of(double value) { return __builtin_bit_cast(uint64_t, value); }

// A double for each lane of the lanes type L, and what comparing two of them gives.
template <class L>
using RealOf = decltype(real_from_bits(std::declval<typename L::U64>()));
template <class L>
using RealMaskOf = decltype(std::declval<RealOf<L>>() < 0.0);

FOATA_INLINE double min(double a, double b) { return a < b ? a : b; }
FOATA_INLINE double max(double a, double b) { return a > b ? a : b; }
FOATA_INLINE double abs(double value) { return __builtin_fabs(value); }
FOATA_INLINE double floor(double value) { return __builtin_floor(value); }
FOATA_INLINE double sqrt(double value) { return __builtin_sqrt(value); }
// Rounded once.
FOATA_INLINE double mul_add(double a, double b, double c) { return __builtin_fma(a, b, c); }

FOATA_INLINE double select(bool mask, double yes, double no) { return mask ? yes : no; }
FOATA_INLINE uint64_t select(bool mask, uint64_t yes, uint64_t no) { return mask ? yes : no; }
FOATA_INLINE bool any_lane(bool mask) { return mask; }
// From L::Mask to RealMaskOf<L>, and back.
FOATA_INLINE bool real_mask(bool mask) { return mask; }
FOATA_INLINE bool word_mask(bool mask) { return mask; }
FOATA_INLINE double lane_of(double value, uint32_t /*lane*/) { return value; }

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr uint64_t kBitsOfOne = uint64_t{1023} << 52;

// Adding this to a number from 0 to 2^52 rounds it, and leaves the integer in the low bits.
inline constexpr double kRounder = 0x1p52;
inline constexpr uint64_t kBitsOfRounder = uint64_t{1023 + 52} << 52;

// For an integer below 2^52.
template <class U64>
FOATA_INLINE auto to_real(U64 integer) {
  return real_from_bits(integer | kBitsOfRounder) - kRounder;
}

// The nearest integer, in 64 bits, for a real from 0 to 2^52.
template <class Real>
FOATA_INLINE auto to_integer(Real value) {
  return bits_of(value + kRounder) - kBitsOfRounder;
}

// Entry `index` of a table of doubles, each in two words, the low one first.
template <class U32>
FOATA_INLINE auto gather_real(const uint32_t* table, U32 index) {
  U32 word = index + index;
  return real_from_bits(widen(gather(table, word)) | widen(gather(table + 1, word)) << 32);
}

}  // namespace foata
