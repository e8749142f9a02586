#pragma once

#include "foata/core/lanes.hpp"

namespace foata {

// Even a shorter table must be followed by memory up to this many words.
inline constexpr uint32_t kWordsReadFromTable = 128;

// outs[t][k] = tables[t][order[k]] for k below `count`, and on to a whole number of the lanes that
// share the work. The tables' size is a multiple of kTableGranule.
template <class L, std::size_t N>
FOATA_INLINE void rearrange(L /*lanes*/, const std::array<const uint32_t*, N>& tables,
                            uint32_t size, const uint32_t* order, uint32_t count,
                            const std::array<uint32_t*, N>& outs) {
  FOATA_NO_UNROLL
  for (uint32_t first = 0; first < count; first += L::kWidth) {
    auto index = L::load(order + first);
    FOATA_UNROLL
    for (std::size_t t = 0; t < N; ++t) L::store(outs[t] + first, look_up(tables[t], size, index));
  }
}

struct MemoryTable {
  const uint32_t* words;

  template <class U32>
  FOATA_INLINE U32 operator[](U32 index) const {
    return gather(words, index);
  }
};

// For looking up kSize words, which is 32 or 64, while they do not change.
template <uint32_t kSize, class L>
FOATA_INLINE MemoryTable short_table(L /*lanes*/, const uint32_t* words) {
  return {words};
}

// Reverses the entries [begin, end). The array has room for a vector after them.
template <class L>
FOATA_INLINE void reverse(L /*lanes*/, uint32_t* array, uint32_t begin, uint32_t end) {
  L::for_each(0, (end - begin) / 2, [&](uint32_t k) {
    const uint32_t kept = array[begin + k];
    array[begin + k] = array[end - 1 - k];
    array[end - 1 - k] = kept;
  });
}

// Lane k reads array[k + 1]. The array has room for twice the lanes.
template <class L>
FOATA_INLINE typename L::U32 load_after(L /*lanes*/, const uint32_t* array) {
  return L::load(array + 1);
}

}  // namespace foata
