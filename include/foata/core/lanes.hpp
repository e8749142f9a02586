// The operations that samplers are written in, on plain integers.
//
// A sampler is a template over a lanes type L. `L::U32`, `L::U64` and `L::Mask` hold one value a
// lane and act lane by lane, through the operators and the free functions below. L's static members
// are the operations that involve several lanes. There are four lanes types: Solo (here), Simd
// (host/cpu/simd.hpp), and Thread and Warp (kernels/device_lanes.cuh).
#pragma once

#include <array>
#include <cstddef>

#include "foata/core/philox.hpp"
#include "foata/core/portable.hpp"
#include "foata/core/scalar_ops.hpp"

namespace foata {

// The most lanes that ever share one sample.
inline constexpr uint32_t kMaxWidth = 32;

struct Solo {
  using U32 = uint32_t;
  using U64 = uint64_t;
  using Mask = bool;
  using Array = uint32_t*;
  using Single = Solo;  // the lanes type for work on one lane alone
  static constexpr uint32_t kWidth = 1;

  static FOATA_INLINE Words<U64> philox(uint64_t seed, uint32_t c0, uint32_t c1, uint32_t c2,
                                        uint32_t c3) {
    return philox_4x32_10<U64>(seed, c0, c1, c2, c3);
  }

  static FOATA_INLINE U32 lane() { return 0; }
  static FOATA_INLINE uint32_t count(Mask mask) { return mask; }
  static FOATA_INLINE uint64_t sum(U64 value) { return value; }
  // Makes what each lane has stored visible to the others.
  static FOATA_INLINE void sync() {}

  // The lowest lane of the mask; kWidth or more if it has none.
  static FOATA_INLINE uint32_t first(Mask mask) { return !mask; }
  // The least value of any lane, in every lane.
  static FOATA_INLINE U32 least(U32 value) { return value; }
  // In each lane, the sum over the lanes before it.
  static FOATA_INLINE U32 sum_before(U32 /*value*/) { return 0; }

  // For work on plain integers. A warp's threads share the indices [begin, end), in any order.
  template <class Visit>
  static FOATA_INLINE void for_each(uint32_t begin, uint32_t end, Visit visit) {
    for (uint32_t index = begin; index < end; ++index) visit(index);
  }
  // Adds 1 to a cell that other visits may share, and returns what it held.
  static FOATA_INLINE uint32_t take_ticket(uint32_t& cell) { return cell++; }

  // Lane k reads or writes array[k].
  template <class A>
  static FOATA_INLINE U32 load(A array) {
    return array[0];
  }
  template <class A>
  static FOATA_INLINE void store(A array, U32 value) {
    array[0] = value;
  }

  // The same, where only the lanes of the mask differ from what the array holds.
  template <class A>
  static FOATA_INLINE void store_changed(A array, U32 value, Mask /*changed*/) {
    array[0] = value;
  }

  // Lane k writes its N values from array[N k] on; nothing goes past the first `limit` words.
  template <class A, std::size_t N>
  static FOATA_INLINE void store_interleaved(A array, const std::array<U32, N>& values,
                                             uint32_t limit) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < N; ++k) {
      if (k < limit) array[k] = values[k];
    }
  }

  // Writes 1 plus each byte of `bytes`, the lowest first.
  template <class A>
  static FOATA_INLINE void store_bytes_from_one(A array, uint32_t bytes) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) array[k] = ((bytes >> (8 * k)) & 0xFF) + 1;
  }

  // Lane k adds its value to cells[k], if k < limit.
  static FOATA_INLINE void add_to(uint64_t* cells, U64 value, uint32_t limit) {
    if (limit > 0) cells[0] += value;
  }

  // These three are for lanes with a sample each. A lane beyond context.samples does nothing.

  // Each lane adds 1 to context.counts[its cell].
  template <class C>
  static FOATA_INLINE void count_in(const C& context, U32 cell) {
    ++context.counts[cell];
  }
  // Each lane adds its value to context.counts[cell].
  template <class C>
  static FOATA_INLINE void sum_into(const C& context, uint32_t cell, U64 value) {
    context.counts[cell] += value;
  }
  // Each lane writes its value at `index` in its own object.
  template <class C>
  static FOATA_INLINE void store_in_object(const C& context, uint64_t index, U32 value) {
    context.object[index] = value;
  }

  // The position of set bit number `rank`, both counted from 0.
  static FOATA_INLINE uint32_t find_set_bit(uint32_t bits, uint32_t rank) {
    uint32_t position = 0;
    FOATA_UNROLL
    for (uint32_t half = 16; half > 0; half /= 2) {
      const uint32_t below = count_bits((bits >> position) & ((1U << half) - 1));
      position += rank >= below ? half : 0;
      rank -= rank >= below ? below : 0;
    }
    return position;
  }
};

}  // namespace foata
