// The lanes types of the GPU; foata/core/lanes.hpp describes their members. Every shuffle, vote and
// barrier that a sampler can reach is here.
#pragma once

#include <curand_philox4x32_x.h>

#include "kernels/launch.hpp"

namespace foata {

inline constexpr uint32_t kWholeWarp = ~0U;

#ifdef __CUDACC__
FOATA_INLINE uint32_t* dynamic_shared_memory() {
  extern __shared__ uint32_t words[];
  return words;
}
#endif

// CUDA's atomics are declared for unsigned long long, which is not uint64_t on Linux.
FOATA_INLINE unsigned long long* atomic_cell(uint64_t* cell) {
  return reinterpret_cast<unsigned long long*>(cell);
}

FOATA_INLINE void add_to_cell(uint64_t* cell, uint64_t value) {
  if (value != 0) atomicAdd(atomic_cell(cell), value);
}

// Every thread of the warp must call these, and each gets the answer.

template <class T, class Combine>
FOATA_INLINE T warp_reduce(T value, Combine combine) {
  FOATA_UNROLL
  for (int distance = kWarpWidth / 2; distance > 0; distance /= 2) {
    value = combine(value, __shfl_xor_sync(kWholeWarp, value, distance));
  }
  return value;
}

// From Ampere on, each of these two is one instruction.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
FOATA_INLINE uint32_t warp_min(uint32_t value) {
  return warp_reduce(value, [](uint32_t a, uint32_t b) { return min(a, b); });
}
FOATA_INLINE uint32_t warp_add(uint32_t value) {
  return warp_reduce(value, [](uint32_t a, uint32_t b) { return a + b; });
}
#else
FOATA_INLINE uint32_t warp_min(uint32_t value) { return __reduce_min_sync(kWholeWarp, value); }
FOATA_INLINE uint32_t warp_add(uint32_t value) { return __reduce_add_sync(kWholeWarp, value); }
#endif

FOATA_INLINE uint32_t warp_max(uint32_t value) { return ~warp_min(~value); }
FOATA_INLINE uint64_t warp_max(uint64_t value) {
  const uint32_t top = warp_max(high(value));
  return widen(top) << 32 | warp_max(high(value) == top ? low(value) : 0);
}

// One thread's array among the interleaved arrays of its neighbours.
struct StridedArray {
  uint32_t* start;
  uint32_t stride;

  FOATA_INLINE uint32_t& operator[](uint64_t index) const { return start[index * stride]; }
  FOATA_INLINE StridedArray operator+(uint64_t offset) const {
    return {start + offset * stride, stride};
  }
};

struct Thread : Solo {
  using Array = StridedArray;
  using Single = Thread;

  static FOATA_INLINE Words<U64> philox(uint64_t seed, uint32_t c0, uint32_t c1, uint32_t c2,
                                        uint32_t c3) {
    const uint4 words =
        curand_Philox4x32_10(make_uint4(c0, c1, c2, c3), make_uint2(low(seed), high(seed)));
    return {words.x, words.y, words.z, words.w};
  }

  static FOATA_INLINE void add_to(uint64_t* cells, U64 value, uint32_t limit) {
    if (limit > 0) add_to_cell(cells, value);
  }

  template <class C>
  static FOATA_INLINE void count_in(const C& context, U32 cell) {
    sum_into(context, cell, 1);
  }
  // Shared memory has quick atomics for 32 bits only, so it keeps the low half of a count and the
  // carries go straight to the device's cell.
  template <class C>
  static FOATA_INLINE void sum_into(const C& context, uint32_t cell, U64 value) {
    if (cell < context.shared_count_cells) {
      const uint32_t before = atomicAdd(context.shared_counts + cell, low(value));
      if (high(value) == 0 && before <= ~low(value)) [[likely]]
        return;
      value = widen(high(value + before)) << 32;
    }
    add_to_cell(context.counts + cell, value);
  }
};

struct Warp : Thread {
  using Array = uint32_t*;
  static constexpr uint32_t kWidth = kWarpWidth;

  static FOATA_INLINE U32 lane() { return threadIdx.x % kWidth; }
  static FOATA_INLINE uint32_t count(Mask mask) {
    return count_bits(__ballot_sync(kWholeWarp, mask));
  }
  static FOATA_INLINE uint64_t sum(U64 value) {
    return warp_reduce(value, [](uint64_t a, uint64_t b) { return a + b; });
  }
  static FOATA_INLINE void sync() { __syncwarp(); }

  static FOATA_INLINE uint32_t first(Mask mask) {
    const uint32_t lanes = __ballot_sync(kWholeWarp, mask);
    return count_bits(~lanes & (lanes - 1));
  }
  static FOATA_INLINE U32 least(U32 value) { return warp_min(value); }
  static FOATA_INLINE U32 sum_before(U32 value) {
    uint32_t before = 0;
    FOATA_UNROLL
    for (int distance = 1; distance < int{kWidth}; distance *= 2) {
      const uint32_t other_half = __shfl_xor_sync(kWholeWarp, value, distance);
      if ((lane() & static_cast<uint32_t>(distance)) != 0) before += other_half;
      value += other_half;
    }
    return before;
  }

  template <class Visit>
  static FOATA_INLINE void for_each(uint32_t begin, uint32_t end, Visit visit) {
    FOATA_NO_UNROLL
    for (uint32_t index = begin + lane(); index < end; index += kWidth) visit(index);
  }
  static FOATA_INLINE uint32_t take_ticket(uint32_t& cell) { return atomicAdd(&cell, 1U); }

  static FOATA_INLINE U32 load(const uint32_t* array) { return array[lane()]; }
  static FOATA_INLINE void store(uint32_t* array, U32 value) { array[lane()] = value; }
  static FOATA_INLINE void store_changed(uint32_t* array, U32 value, Mask changed) {
    if (changed) store(array, value);
  }

  template <std::size_t N>
  static FOATA_INLINE void store_interleaved(uint32_t* array, const std::array<U32, N>& values,
                                             uint32_t limit) {
    const uint32_t first = lane() * uint32_t{N};
    if (first < limit) Solo::store_interleaved(array + first, values, limit - first);
  }

  static FOATA_INLINE void add_to(uint64_t* cells, U64 value, uint32_t limit) {
    if (lane() < limit) add_to_cell(cells + lane(), value);
  }
};

}  // namespace foata
