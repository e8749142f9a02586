// The logarithm and the exponential for real lanes, to a relative error of 2^-50.
//
// Samplers and their references use these and not the C library's, whose last bits differ from one
// machine to another.
#pragma once

#include <numbers>

#include "foata/core/reals.hpp"

namespace foata {
namespace elementary_detail {

// The biased exponent of the power of two that is within a factor of root 2 from x.
template <class Real>
FOATA_INLINE auto nearest_exponent(Real x) {
  constexpr uint64_t kBitsOfRootOfHalf = 0x3FE6A09E667F3BCD;
  return (bits_of(x) + (kBitsOfOne - kBitsOfRootOfHalf)) >> 52;
}

// A number as 2^doublings (1 + rest).
template <class Real>
struct Octave {
  Real doublings;
  Real rest;

  template <class U64>
  FOATA_INLINE Octave(U64 exponent, Real remainder)
      : doublings(real_from_bits(exponent | kBitsOfRounder) - (kRounder + 1023)), rest(remainder) {}

  static FOATA_INLINE Octave of_one_plus(Real x) {
    auto exponent = nearest_exponent(x + 1.0);
    Real scale = real_from_bits(2 * kBitsOfOne - (exponent << 52));
    return {exponent, mul_add(x, scale, scale - 1.0)};
  }

  // The logarithm, with `linear` in place of its term `rest`. By the series of 2 artanh(ratio).
  FOATA_INLINE Real logarithm(Real linear) const {
    Real ratio = rest / (rest + 2.0);
    Real square = ratio * ratio;
    Real series = -2.0 / 19;
    FOATA_UNROLL
    for (int power = 17; power > 1; power -= 2) series = mul_add(series, square, -2.0 / power);
    return mul_add(-ratio, mul_add(series, square, rest),
                   mul_add(doublings, std::numbers::ln2, linear));
  }
};

// exp(x) as 2^k (1 + rest). The low bits of `shifted` hold k.
template <class Real>
struct Power {
  Real shifted;
  Real rest;

  explicit FOATA_INLINE Power(Real x) : shifted(mul_add(x, std::numbers::log2e, 1.5 * kRounder)) {
    constexpr double kRestOfLogOfTwo = 0x1.abc9e3b39803fp-56;
    Real k = shifted - 1.5 * kRounder;
    Real small = mul_add(k, -kRestOfLogOfTwo, mul_add(k, -std::numbers::ln2, x));
    double factorial = 479'001'600;  // 12!
    Real series = 1 / factorial;
    FOATA_UNROLL
    for (int term = 12; term > 1; --term) series = mul_add(series, small, 1 / (factorial /= term));
    rest = series * small;
  }
};

template <class U64>
FOATA_INLINE auto power_of_two(U64 exponent) {
  return real_from_bits(kBitsOfOne + (exponent << 52));
}

}  // namespace elementary_detail

// For a finite x of at least 2^-1022. From there down to 0 it stays near -709.
template <class Real>
FOATA_INLINE Real log(Real x) {
  auto exponent = elementary_detail::nearest_exponent(x);
  Real rest = real_from_bits(bits_of(x) + kBitsOfOne - (exponent << 52)) - 1.0;
  return elementary_detail::Octave<Real>(exponent, rest).logarithm(rest);
}

// log(1 + x), for -1 < x < 2^1022.
template <class Real>
FOATA_INLINE Real log1p(Real x) {
  auto octave = elementary_detail::Octave<Real>::of_one_plus(x);
  return octave.logarithm(octave.rest);
}

// log(1 + x) - x, to a relative error of 2^-48 however small x is.
template <class Real>
FOATA_INLINE Real log1p_minus_x(Real x) {
  auto octave = elementary_detail::Octave<Real>::of_one_plus(x);
  return octave.logarithm(octave.rest - x);
}

// For any x but NaN.
template <class Real>
FOATA_INLINE Real exp(Real x) {
  elementary_detail::Power<Real> power(min(max(x, -746.0), 710.0));
  // In two factors, 2^k reaches both ends of the range.
  auto half = bits_of(power.shifted) >> 1;
  Real scale = elementary_detail::power_of_two(half);
  return mul_add(power.rest, scale, scale) *
         elementary_detail::power_of_two(bits_of(power.shifted) - half);
}

// exp(x) - 1, for x <= 709, to a relative error of 2^-49.
template <class Real>
FOATA_INLINE Real expm1(Real x) {
  elementary_detail::Power<Real> power(max(x, -50.0));
  Real scale = elementary_detail::power_of_two(bits_of(power.shifted));
  return mul_add(power.rest, scale, scale - 1.0);
}

}  // namespace foata
