// Single-precision lanes, for estimates: the operations for a single lane. host/cpu/floats.hpp has
// the same ones for vectors, with addition and subtraction.
#pragma once

#include "foata/core/scalar_ops.hpp"

namespace foata {

inline constexpr uint32_t kFloatSign = 1U << 31;
inline constexpr uint32_t kFloatOne = 127U << 23;

FOATA_INLINE float float_from_bits(uint32_t bits) { return __builtin_bit_cast(float, bits); }
FOATA_INLINE uint32_t float_bits(float value) { return __builtin_bit_cast(uint32_t, value); }

// For whole numbers from 0 to 2^24.
FOATA_INLINE float to_float(uint32_t whole) { return static_cast<float>(whole); }
FOATA_INLINE uint32_t from_float(float whole) { return static_cast<uint32_t>(whole); }

// a - b c, rounded once.
FOATA_INLINE float less_product(float a, float b, float c) { return __builtin_fmaf(-b, c, a); }

// Every bit if the sign is set, and otherwise none.
FOATA_INLINE uint32_t sign_bits(float value) { return 0U - (float_bits(value) >> 31); }

}  // namespace foata
