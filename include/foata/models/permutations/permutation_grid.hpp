// The permuton grid of a stored permutation; code_grid.hpp has the units.
#pragma once

#include "foata/core/sampler.hpp"

namespace foata {

// Adds to counts[x G + y] the mass in cell (x, y).
struct PermutationGrid : ScratchSampler {
  uint32_t size;  // G

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    // On a side of n G units, an entry spans G and a cell n.
    const auto for_each_cell = [&](uint64_t entry, auto visit) {
      const uint64_t stop = (entry + 1) * size;
      for (uint64_t from = entry * size, cell = from / n; from < stop; ++cell) {
        const uint64_t to = min(stop, (cell + 1) * n);
        visit(cell, to - from);
        from = to;
      }
    };
    for (uint64_t i = begin; i < end; ++i) {
      for_each_cell(i, [&](uint64_t x, uint64_t width) {
        for_each_cell(context.object[i] - 1, [&](uint64_t y, uint64_t height) {
          C::Lanes::Single::add_to(context.counts + (x * size + y), width * height, 1);
        });
      });
    }
  }
};

}  // namespace foata
