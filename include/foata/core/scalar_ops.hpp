// The lane-by-lane operations for a single lane. host/cpu/simd.hpp has the same ones for vectors.
#pragma once

#include <bit>

#include "foata/core/portable.hpp"

namespace foata {

FOATA_INLINE uint32_t low(uint64_t value) { return static_cast<uint32_t>(value); }
FOATA_INLINE uint32_t high(uint64_t value) { return static_cast<uint32_t>(value >> 32); }
FOATA_INLINE uint64_t widen(uint32_t value) { return value; }

// The full product of the low halves.
FOATA_INLINE uint64_t mul_low(uint64_t a, uint64_t b) { return widen(low(a)) * low(b); }

FOATA_INLINE uint32_t min(uint32_t a, uint32_t b) { return a < b ? a : b; }
FOATA_INLINE uint64_t min(uint64_t a, uint64_t b) { return a < b ? a : b; }
FOATA_INLINE uint32_t max(uint32_t a, uint32_t b) { return a < b ? b : a; }
FOATA_INLINE uint64_t max(uint64_t a, uint64_t b) { return a < b ? b : a; }

FOATA_INLINE uint32_t select(bool mask, uint32_t yes, uint32_t no) { return mask ? yes : no; }
FOATA_INLINE uint32_t increment_if(bool mask, uint32_t value) {
#ifdef __CUDA_ARCH__
  // Left alone, the compiler adds and then selects.
  asm("{ .reg .pred p; setp.ne.u32 p, %1, 0; @p add.u32 %0, %0, 1; }"
      : "+r"(value)
      : "r"(uint32_t{mask}));
  return value;
#else
  return value + mask;
#endif
}
FOATA_INLINE uint32_t decrement_if(bool mask, uint32_t value) { return value - mask; }
FOATA_INLINE bool both(bool a, bool b) { return a && b; }
FOATA_INLINE bool either(bool a, bool b) { return a || b; }

// The index is below 2^31.
FOATA_INLINE uint32_t gather(const uint32_t* table, uint32_t index) { return table[index]; }
// The same, and quicker if the table is short. Its size is a multiple of kTableGranule.
inline constexpr uint32_t kTableGranule = 16;
FOATA_INLINE uint32_t look_up(const uint32_t* table, uint32_t /*size*/, uint32_t index) {
  return table[index];
}

// Adds 1 to each of the four bytes of `bytes` that is at least its counterpart in `bounds`. No such
// byte may be 255.
FOATA_INLINE uint32_t increment_bytes_from(uint32_t bytes, uint32_t bounds) {
  constexpr uint32_t kTop = 0x80808080;
  const uint32_t low_bits_reach = (bytes | kTop) - (bounds & ~kTop);
  const uint32_t reach = (bytes & ~bounds) | (~(bytes ^ bounds) & low_bits_reach);
  return bytes + ((reach & kTop) >> 7);
}

FOATA_INLINE uint32_t count_bits(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return static_cast<uint32_t>(__popc(bits));
#else
  return static_cast<uint32_t>(std::popcount(bits));
#endif
}

// For the rare steps that are taken one lane at a time.
FOATA_INLINE uint32_t lane_of(uint32_t value, uint32_t /*lane*/) { return value; }
FOATA_INLINE uint32_t with_lane(uint32_t /*old*/, uint32_t /*lane*/, uint32_t value) {
  return value;
}
template <class Visit>
FOATA_INLINE void for_each_lane(bool mask, Visit visit) {
  if (mask) [[unlikely]] {
    visit(0U);
  }
}

}  // namespace foata
