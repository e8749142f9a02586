// Double-precision lanes, and two elementary functions on them.
//
// The last bits may differ between instruction sets. A sampler uses these to estimate a draw, and
// leaves whatever is close to a boundary to its exact definition.
#pragma once

#include <numbers>

#include "foata/core/scalar_ops.hpp"

namespace foata {

// The operations for a single lane; host/cpu/real_vector.hpp has the same ones for vectors.

FOATA_INLINE double real_from_bits(uint64_t bits) { return __builtin_bit_cast(double, bits); }
FOATA_INLINE uint64_t bits_of(double value) { return __builtin_bit_cast(uint64_t, value); }
FOATA_INLINE double min(double a, double b) { return a < b ? a : b; }

FOATA_INLINE double mul_add(double a, double b, double c) {
#ifdef __CUDA_ARCH__
  return fma(a, b, c);
#else
  return a * b + c;
#endif
}

inline constexpr uint64_t kBitsOfOne = uint64_t{1023} << 52;

// Adding this to a number from 0 to 2^52 rounds it, and leaves the integer in the low bits.
inline constexpr double kRounder = 0x1p52;
inline constexpr uint64_t kBitsOfRounder = uint64_t{1023 + 52} << 52;

// For an integer below 2^52.
template <class U64>
FOATA_INLINE auto to_real(U64 integer) {
  return real_from_bits(integer | kBitsOfRounder) - kRounder;
}

// exp(-x) - 1 for x >= 0, to a relative error of 2^-49.
template <class Real>
FOATA_INLINE Real expm1_of_negative(Real x) {
  x = min(x, 50.0);
  Real halvings = mul_add(x, std::numbers::log2e, kRounder);
  Real scale = real_from_bits(kBitsOfOne - (bits_of(halvings) << 52));
  Real rest = (halvings - kRounder) * std::numbers::ln2 - x;
  double coefficient = 1.0 / 479'001'600;  // 1 / 12!
  Real series = coefficient;
  FOATA_UNROLL
  for (int term = 12; term > 1; --term) series = mul_add(series, rest, coefficient *= term);
  return mul_add(series * rest, scale, scale - 1.0);
}

// log(1 + x) for -1 < x <= 0, to a relative error of 2^-49.
template <class Real>
FOATA_INLINE Real log1p_of_negative(Real x) {
  constexpr uint64_t kBitsBelowRootOfTwo = 0x3FF6A09E667F3BCC;
  auto doublings = (kBitsBelowRootOfTwo - bits_of(x + 1.0)) >> 52;
  Real scale = real_from_bits(kBitsOfOne + (doublings << 52));
  Real rest = mul_add(x, scale, scale - 1.0);  // 1 + rest is within a factor of root 2 from 1
  Real ratio = rest / (rest + 2.0);
  Real square = ratio * ratio;
  Real series = 2.0 / 19;
  FOATA_UNROLL
  for (int power = 17; power > 0; power -= 2) series = mul_add(series, square, 2.0 / power);
  return mul_add(to_real(doublings), -std::numbers::ln2, series * ratio);
}

}  // namespace foata
