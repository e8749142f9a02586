// foata/core/rearrange.hpp for AVX-512, where a table of 128 words fits in registers. A sampler
// that rearranges lists this header in its foata_add_model() call.
#pragma once

#include "foata/core/rearrange.hpp"

#if defined(FOATA_HAS_SIMD) && defined(__AVX512F__)
#include "host/cpu/simd.hpp"

namespace foata::FOATA_ISA {

template <std::size_t N>
FOATA_INLINE void rearrange(Simd<1> lanes, const std::array<const uint32_t*, N>& tables,
                            uint32_t size, const uint32_t* order, uint32_t count,
                            const std::array<uint32_t*, N>& outs) {
  if (size > kWordsReadFromTable) return foata::rearrange(lanes, tables, size, order, count, outs);
  __m512i parts[8 * N];
  FOATA_UNROLL
  for (std::size_t k = 0; k < 8 * N; ++k) parts[k] = _mm512_loadu_si512(tables[k / 8] + k % 8 * 16);
  for (std::size_t first = 0; first < count; first += 16) {
    const __m512i index = _mm512_loadu_si512(order + first);
    const __m512i quarter = _mm512_and_si512(index, _mm512_set1_epi32(3 * 32));
    FOATA_UNROLL
    for (std::size_t t = 0; t < N; ++t) {
      // Each quarter of the table replaces the indices that fall in it.
      __m512i words = index;
      FOATA_UNROLL
      for (uint32_t q = 0; q < 4; ++q) {
        const __mmask16 is_here =
            _mm512_cmpeq_epi32_mask(quarter, _mm512_set1_epi32(static_cast<int>(32 * q)));
        words = _mm512_mask2_permutex2var_epi32(parts[8 * t + 2 * q], words, is_here,
                                                parts[8 * t + 2 * q + 1]);
      }
      _mm512_storeu_si512(outs[t] + first, words);
    }
  }
}

template <uint32_t kSize>
struct RegisterTable {
  __m512i parts[kSize / 16];

  FOATA_INLINE Simd<1>::U32 operator[](Simd<1>::U32 index) const {
    const auto in_half = [&](uint32_t half) {
      Simd<1>::U32 words;
      words.parts[0].raw =
          _mm512_permutex2var_epi32(parts[2 * half], index.parts[0].raw, parts[2 * half + 1]);
      return words;
    };
    return kSize == 32 ? in_half(0) : select(index < 32U, in_half(0), in_half(kSize / 64));
  }
};

template <uint32_t kSize>
FOATA_INLINE RegisterTable<kSize> short_table(Simd<1> /*lanes*/, const uint32_t* words) {
  RegisterTable<kSize> table;
  FOATA_UNROLL
  for (uint32_t k = 0; k < kSize / 16; ++k) {
    __m512i part = _mm512_loadu_si512(words + 16 * k);
    asm("" : "+v"(part));  // otherwise GCC loads it again for each look-up
    table.parts[k] = part;
  }
  return table;
}

FOATA_INLINE void reverse(Simd<1> /*lanes*/, uint32_t* array, uint32_t begin, uint32_t end) {
  const Tag32 tag;
  for (; begin + 16 <= end; begin += 16, end -= 16) {
    auto front = hn::LoadU(tag, array + begin);
    hn::StoreU(hn::Reverse(tag, hn::LoadU(tag, array + end - 16)), tag, array + begin);
    hn::StoreU(hn::Reverse(tag, front), tag, array + end - 16);
  }
  const uint32_t rest = end - foata::min(begin, end);
  auto mirror = hn::And(hn::Sub(hn::Set(tag, rest - 1), hn::Iota(tag, 0)), hn::Set(tag, 15));
  auto middle =
      hn::TableLookupLanes(hn::LoadU(tag, array + begin), hn::IndicesFromVec(tag, mirror));
  hn::BlendedStore(middle, hn::FirstN(tag, rest), tag, array + begin);
}

// A load across two vectors that were just stored would wait for the cache.
FOATA_INLINE Simd<1>::U32 load_after(Simd<1> /*lanes*/, const uint32_t* array) {
  Simd<1>::U32 words;
  words.parts[0].raw = _mm512_maskz_alignr_epi32(0xFFFF, _mm512_loadu_si512(array + 16),
                                                 _mm512_loadu_si512(array), 1);
  return words;
}

}  // namespace foata::FOATA_ISA
#endif
