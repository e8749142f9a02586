// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) for the CPU. Kernels call cuRAND's.
#pragma once

#include <array>

#include "foata/core/portable.hpp"
#include "foata/core/scalar_ops.hpp"

namespace foata {

// Four random words, each in the low half of a 64-bit lane, where the multiplier wants it. The high
// halves hold leftovers: read a word only through `low` or `mul_low`.
template <class U64>
using Words = std::array<U64, 4>;

namespace philox_detail {

template <class C0, class C1, class C2, class C3>
struct Counter {
  C0 c0;
  C1 c1;
  C2 c2;
  C3 c3;
};

// Each word keeps its own type, so what all lanes share in the early rounds stays scalar work.
template <class C0, class C1, class C2, class C3>
FOATA_INLINE auto round(const Counter<C0, C1, C2, C3>& in, uint64_t seed, uint32_t number) {
  const uint64_t key0 = low(seed) + number * 0x9E3779B9U;
  const uint64_t key1 = high(seed) + number * 0xBB67AE85U;
  auto product0 = mul_low(in.c0, uint64_t{0xD2511F53});
  auto product1 = mul_low(in.c2, uint64_t{0xCD9E8D57});
  auto c0 = (product1 >> 32) ^ (in.c1 ^ key0);
  auto c2 = (product0 >> 32) ^ (in.c3 ^ key1);
  return Counter<decltype(c0), decltype(product1), decltype(c2), decltype(product0)>{c0, product1,
                                                                                     c2, product0};
}

template <class U64, uint32_t kRound, class C>
FOATA_INLINE Words<U64> rounds_from(const C& counter, uint64_t seed) {
  if constexpr (kRound == 10) {
    return {U64(counter.c0), U64(counter.c1), U64(counter.c2), U64(counter.c3)};
  } else {
    return rounds_from<U64, kRound + 1>(round(counter, seed, kRound), seed);
  }
}

}  // namespace philox_detail

// c0 and c2 may differ from lane to lane.
template <class U64, class C0, class C2>
FOATA_INLINE Words<U64> philox_4x32_10(uint64_t seed, C0 c0, uint32_t c1, C2 c2, uint32_t c3) {
  using Counter =
      philox_detail::Counter<decltype(widen(c0)), uint64_t, decltype(widen(c2)), uint64_t>;
  return philox_detail::rounds_from<U64, 0>(Counter{widen(c0), c1, widen(c2), c3}, seed);
}

}  // namespace foata
