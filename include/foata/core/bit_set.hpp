// A set of integers as bits in a workspace, 32 to a word.
#pragma once

#include "foata/core/scalar_ops.hpp"

namespace foata {

// With room for one more, so that a search always ends.
constexpr uint64_t bit_set_words(uint32_t size) { return size / 32 + 1; }

template <class Array>
FOATA_INLINE void set_bit(Array bits, uint32_t index) {
  bits[index / 32] |= 1U << index % 32;
}

FOATA_INLINE uint32_t lowest_clear_bit(uint32_t word) { return count_bits(word & ~(word + 1)); }

// Every bit before `from` must be set.
template <class Array>
FOATA_INLINE uint32_t first_clear_bit(Array bits, uint32_t from) {
  uint32_t word = from / 32;
  while (bits[word] == ~0U) ++word;
  return word * 32 + lowest_clear_bit(bits[word]);
}

}  // namespace foata
