// The definitions of the exact draws. A fraction is a uint64_t u that stands for U = u / 2^64, so a
// draw's cumulative probabilities are right to 2^-64.
#pragma once

#include <array>
#include <cmath>

#include "foata/core/stream.hpp"

namespace foata {

// The four fractions of a block, with all their bits.
template <class S>
FOATA_INLINE std::array<uint64_t, 4> fractions(const S& stream, uint64_t block) {
  const auto leading = stream.block(Purpose::leading_bits, low(block), high(block));
  const auto trailing = stream.block(Purpose::trailing_bits, low(block), high(block));
  std::array<uint64_t, 4> result{};
  FOATA_UNROLL
  for (uint32_t k = 0; k < 4; ++k) result[k] = (leading[k] << 32) | low(trailing[k]);
  return result;
}

// A finite double that is not negative, as mantissa * 2^exponent.
struct Dyadic {
  uint64_t mantissa = 0;
  int exponent = 0;

  static Dyadic of(double value) {
    int exponent = 0;
    const double normalised = std::frexp(value, &exponent);
    return {static_cast<uint64_t>(std::ldexp(normalised, 53)), exponent - 53};
  }
};

// min(floor(U (count + weight)), count), with no rounding anywhere: each of 0 .. count - 1 has
// weight 1, and `count` itself has `weight`. A weight of 0 gives a uniform integer below `count`.
FOATA_INLINE uint32_t draw_with_heavy_last(uint64_t fraction, uint32_t count, Dyadic weight) {
  // U weight in units of 2^-64. The other term is a whole number of those units, so the bits that a
  // right shift drops cannot move the floor.
  Uint128 heavy = Uint128{fraction} * weight.mantissa;
  if (weight.exponent <= 0) {
    heavy = weight.exponent > -128 ? heavy >> -weight.exponent : 0;
  } else if (heavy != 0) {
    if (weight.exponent >= 96 || heavy >> (96 - weight.exponent) != 0) return count;
    heavy <<= weight.exponent;
  }
  const auto draw = static_cast<uint64_t>((heavy + Uint128{fraction} * count) >> 64);
  return low(min(draw, widen(count)));
}

}  // namespace foata
