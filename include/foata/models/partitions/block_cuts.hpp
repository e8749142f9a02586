// A few blocks in registers, as the cuts between them when their points lie end to end.
#pragma once

#include <tuple>

#include "foata/core/reals.hpp"
#include "foata/core/sampler.hpp"

namespace foata {

inline constexpr uint32_t kFewBlocks = 8;

template <uint32_t kNumber>
using Constant = std::integral_constant<uint32_t, kNumber>;

// Calls visit(j) for the k - 1 cuts, and for at least kSure. With constant indices the cuts stay in
// registers.
template <uint32_t kCuts, uint32_t kSure = 0, uint32_t kFirst = 0, class Visit>
FOATA_INLINE void for_each_cut(uint32_t k, Visit visit) {
  if constexpr (kFirst < kCuts) {
    if (kFirst + 1 > kSure && kFirst + 1 >= k) return;
    visit(Constant<kFirst>{});
    for_each_cut<kCuts, kSure, kFirst + 1>(k, visit);
  }
}

// Calls visit(block, its size) for the k blocks.
template <class Number, std::size_t kCuts, class Visit>
FOATA_INLINE void for_each_size(uint32_t k, const std::array<Number, kCuts>& cuts, Number points,
                                Visit visit) {
  Number previous{};
  for_each_cut<kCuts>(
      k, [&](auto j) __attribute__((always_inline)) {
        visit(j, cuts[j] - previous);
        previous = cuts[j];
      });
  visit(k - 1, points - previous);
}

template <class Number, std::size_t kCuts>
FOATA_INLINE Number smallest_size(uint32_t k, const std::array<Number, kCuts>& cuts,
                                  Number points) {
  Number least = cuts[0];
  for_each_size(
      k, cuts, points, [&](uint32_t /*block*/, Number size) __attribute__((always_inline)) {
        least = min(least, size);
      });
  return least;
}

template <class Number, std::size_t kCuts>
FOATA_INLINE Number largest_size(uint32_t k, const std::array<Number, kCuts>& cuts, Number points) {
  Number most{};
  for_each_size(
      k, cuts, points, [&](uint32_t /*block*/, Number size) __attribute__((always_inline)) {
        most = max(most, size);
      });
  return most;
}

template <class Mask, class Real>
FOATA_INLINE Real add_where(Mask mask, Real value, Real change) {
#ifndef __CUDA_ARCH__
  // GCC would turn a selection into a branch, which cannot be predicted.
  if constexpr (std::is_same_v<Mask, bool>) return value + real_from_bits(bits_of(change) * mask);
#endif
  return select(mask, value + change, value);
}

// Calls visit(k) for k from `from` to `to`, at most kTile. A single lane gets constants, as an
// index would send an array to a GPU's memory.
template <class L, uint32_t kTile, class Visit>
FOATA_INLINE void for_each_in_tile(uint32_t from, uint32_t to, Visit visit) {
  if constexpr (L::kWidth == 1) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kTile; ++k) {
      if (k >= from && k < to) visit(k);
    }
  } else {
    FOATA_NO_UNROLL
    for (uint32_t k = from; k < to; ++k) visit(k);
  }
}

}  // namespace foata
