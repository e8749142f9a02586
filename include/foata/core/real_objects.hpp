// Doubles in arrays of words, such as a sample's object: two words each, the low one first.
#pragma once

#include "foata/core/reals.hpp"

namespace foata {

template <class A>
FOATA_INLINE double load_real(A array, uint64_t index) {
  return real_from_bits(widen(array[2 * index]) | widen(array[2 * index + 1]) << 32);
}

template <class A>
FOATA_INLINE void store_real(A array, uint64_t index, double value) {
  array[2 * index] = low(bits_of(value));
  array[2 * index + 1] = high(bits_of(value));
}

#if !defined(__CUDACC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
// GCC 12 does not join the two words into one access.
FOATA_INLINE double load_real(uint32_t* array, uint64_t index) {
  double value = 0;
  __builtin_memcpy(&value, array + 2 * index, sizeof value);
  return value;
}

FOATA_INLINE void store_real(uint32_t* array, uint64_t index, double value) {
  __builtin_memcpy(array + 2 * index, &value, sizeof value);
}
#endif

// Each sample of the context gets the value of its lane.
template <class C, class Real>
FOATA_INLINE void store_real_in_object(const C& context, uint64_t index, Real value) {
  const uint32_t samples = std::is_same_v<Real, double> ? 1 : context.samples;
  // A copy, which the stores cannot seem to change.
  const C own = context;
  for (uint32_t lane = 0; lane < samples; ++lane) {
    store_real(object_of_lane(own, lane), index, lane_of(value, lane));
  }
}

}  // namespace foata
