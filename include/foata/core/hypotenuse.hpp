// Rounded lengths on a grid, exactly, at the speed of single precision.
#pragma once

#include "foata/core/scalar_ops.hpp"

namespace foata {

// The whole part of a root that is right to 2^-22. host/cpu/hypotenuse.hpp has it for vectors.
FOATA_INLINE uint32_t rough_hypotenuse(uint32_t dx, uint32_t dy) {
  const auto x = static_cast<float>(static_cast<int>(dx));
  const auto y = static_cast<float>(static_cast<int>(dy));
  return static_cast<uint32_t>(static_cast<int>(__builtin_sqrtf(x * x + y * y)));
}

// The integer nearest to sqrt(dx^2 + dy^2), for differences of two numbers below 2^20.
template <class U32>
FOATA_INLINE U32 rounded_hypotenuse(U32 dx, U32 dy) {
  U32 root = rough_hypotenuse(dx, dy);
  // It is 1 short if the square is above root (root + 1). They differ by far less than 2^31.
  return root + ((root * root + root - dx * dx - dy * dy) >> 31);
}

}  // namespace foata
