// The lanes type of the CPU back end; foata/core/lanes.hpp describes its members.
#pragma once

#include <immintrin.h>

#include <utility>

#include "foata/core/lanes.hpp"
#include "host/cpu/real_vector.hpp"
#include "host/cpu/vector.hpp"

namespace foata::FOATA_ISA {

template <uint32_t kVectors>
struct Simd {
  using U32 = Vector<uint32_t, kVectors>;
  using U64 = Vector<uint64_t, kVectors>;
  using Mask = VectorMask<kVectors>;
  using Array = uint32_t*;
  using Single = Solo;
  static constexpr uint32_t kWidth = kVectors * kVectorWidth;

  template <class C0, class C2>
  static FOATA_INLINE Words<U64> philox(uint64_t seed, C0 c0, uint32_t c1, C2 c2, uint32_t c3) {
    return philox_4x32_10<U64>(seed, c0, c1, c2, c3);
  }

  static FOATA_INLINE U32 lane() { return U32::lane_numbers(); }
  static FOATA_INLINE uint32_t count(const Mask& mask) {
    return static_cast<uint32_t>(std::popcount(mask.bits()));
  }
  static FOATA_INLINE uint64_t sum(const U64& value) {
    auto total = hn::Zero(Tag64{});
    for (const auto& part : value.parts) total = hn::Add(total, part);
    return hn::GetLane(hn::SumOfLanes(Tag64{}, total));
  }
  static FOATA_INLINE void sync() {}

  static FOATA_INLINE uint32_t first(const Mask& mask) {
    return static_cast<uint32_t>(std::countr_zero(mask.bits()));
  }
  static FOATA_INLINE U32 least(const U32& value) {
    auto lowest = value.parts[0];
    for (const auto& part : value.parts) lowest = hn::Min(lowest, part);
    lowest = hn::MinOfLanes(Tag32{}, lowest);
    return by_part<U32>([&](uint32_t) { return lowest; });
  }
  static FOATA_INLINE U32 sum_before(const U32& value) {
    std::array<uint32_t, kWidth> lanes;
    value.store(lanes.data());
    uint32_t total = 0;
    for (uint32_t& own : lanes) total += std::exchange(own, total);
    return U32::load(lanes.data());
  }

  template <class Visit>
  static FOATA_INLINE void for_each(uint32_t begin, uint32_t end, Visit visit) {
    Solo::for_each(begin, end, visit);
  }
  static FOATA_INLINE uint32_t take_ticket(uint32_t& cell) { return cell++; }

  static FOATA_INLINE U32 load(const uint32_t* array) { return U32::load(array); }
  static FOATA_INLINE void store(uint32_t* array, const U32& value) { value.store(array); }
  // A load that follows a masked store would wait for the cache.
  static FOATA_INLINE void store_changed(uint32_t* array, const U32& value,
                                         const Mask& /*changed*/) {
    value.store(array);
  }

  template <std::size_t N>
  static FOATA_INLINE void store_interleaved(uint32_t* array, const std::array<U32, N>& values,
                                             uint32_t limit) {
    std::array<uint32_t, N * kWidth> spill;
    uint32_t* to = limit < spill.size() ? spill.data() : array;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kVectors; ++k) {
      const auto part = [&](std::size_t value) { return values[value].parts[k]; };
      uint32_t* part_to = to + k * N * kVectorWidth;
      if constexpr (N == 4) {
        hn::StoreInterleaved4(part(0), part(1), part(2), part(3), Tag32{}, part_to);
      } else {
        static_assert(N == 8);
        // Zip values v and v + 4, then interleave the four zipped rows.
        std::array<std::array<uint32_t, 2 * kVectorWidth>, 4> rows;
        for (uint32_t v = 0; v < 4; ++v)
          hn::StoreInterleaved2(part(v), part(v + 4), Tag32{}, rows[v].data());
        for (uint32_t at = 0; at < 2 * kVectorWidth; at += kVectorWidth) {
          const auto row = [&](uint32_t v) { return hn::LoadU(Tag32{}, rows[v].data() + at); };
          hn::StoreInterleaved4(row(0), row(1), row(2), row(3), Tag32{}, part_to + 4 * at);
        }
      }
    }
    if (limit < spill.size()) std::memcpy(array, to, limit * sizeof(uint32_t));
  }

  static FOATA_INLINE void store_bytes_from_one(uint32_t* array, uint32_t bytes) {
    const hn::Full128<uint32_t> four;
    const auto packed =
        hn::BitCast(hn::Full32<std::uint8_t>{}, hn::Set(hn::Full32<uint32_t>{}, bytes));
    hn::StoreU(hn::Add(hn::PromoteTo(four, packed), hn::Set(four, 1)), four, array);
  }

  static FOATA_INLINE void add_to(uint64_t* cells, const U64& value, uint32_t limit) {
    if (limit >= kWidth) return (U64::load(cells) + value).store(cells);
    std::array<uint64_t, kWidth> lanes;
    value.store(lanes.data());
    for (uint32_t k = 0; k < limit; ++k) cells[k] += lanes[k];
  }

  template <class C>
  static FOATA_INLINE void count_in(const C& context, const U32& cell) {
    for_each_sample(cell, context.samples,
                    [counts = context.counts](uint32_t, uint32_t own) { ++counts[own]; });
  }
  template <class C>
  static FOATA_INLINE void sum_into(const C& context, uint32_t cell, const U64& value) {
    U64 has_sample = widen(increment_if(lane() < context.samples, U32(0U)));
    context.counts[cell] += sum(value & (uint64_t{0} - has_sample));
  }
  template <class C>
  static FOATA_INLINE void store_in_object(const C& context, uint64_t index, const U32& value) {
    alignas(64) std::array<uint32_t, kWidth> places;
    (context.stream.sample_low - context.first_sample).store(places.data());
    for_each_sample(value, context.samples, [&](uint32_t sample, uint32_t own) {
      context.object[places[sample] * context.object_words + index] = own;
    });
  }

  static FOATA_INLINE uint32_t find_set_bit(uint32_t bits, uint32_t rank) {
    return static_cast<uint32_t>(std::countr_zero(_pdep_u32(1U << rank, bits)));
  }

 private:
  template <class Visit>
  static FOATA_INLINE void for_each_sample(const U32& value, uint32_t samples, Visit visit) {
    alignas(64) std::array<uint32_t, kWidth> lanes;
    value.store(lanes.data());
#pragma GCC unroll 8
    for (uint32_t k = 0; k < samples; ++k) visit(k, lanes[k]);
  }
};

}  // namespace foata::FOATA_ISA
