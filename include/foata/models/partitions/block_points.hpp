// Many blocks in a workspace: their k sizes, and then the block of each point.
#pragma once

#include "foata/core/reals.hpp"

namespace foata {

// Fills the workspace from the sizes at the start, and calls visit(block, size) for each.
template <class Array, class Visit>
FOATA_INLINE void lay_out_points(const uint32_t* sizes, uint32_t k, Array workspace, Visit visit) {
  uint64_t word = k;
  for (uint32_t block = 0; block < k; ++block) {
    const uint32_t size = sizes[block];
    workspace[block] = size;
    for (const uint64_t end = word + size; word < end; ++word) workspace[word] = block;
    visit(block, size);
  }
}

// The block in which `place` falls, if k weights lie end to end from `origin`. `sums` are the reals
// a_1 + ... + a_i.
FOATA_INLINE uint32_t block_by_weight(const uint32_t* sums, uint32_t k, double place,
                                      double origin) {
  uint32_t first = 0;
  for (uint32_t count = k; count > 1; count -= count / 2) {
    if (origin + gather_real(sums, first + count / 2 - 1) <= place) first += count / 2;
  }
  return first;
}

}  // namespace foata
