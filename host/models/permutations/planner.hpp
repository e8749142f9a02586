// Chooses the samplers for a demand, so that a run pays only for what it asks.
#pragma once

#include "host/models/plan.hpp"

namespace foata {

// How a code becomes a permutation.
enum class Construction { decoding, restaurant_then_foata, word, diagram, restaurant };

struct PermutationSetup {
  uint32_t n = 0;
  Construction construction = Construction::decoding;
  uint32_t predictor_bits = 1;
  uint32_t grid_size = 0;  // 0 for no grid
  bool profiles = false;

  // The counts hold the grid, then the profiles. A grid from the code is kept as its inner corners,
  // and any other as its cells.
  bool has_grid_of_corners() const { return construction == Construction::decoding; }
  uint64_t grid_cells() const {
    const uint64_t side = grid_size - (grid_size > 0 && has_grid_of_corners());
    return side * side;
  }
};

// For RecordBiasedCode and MallowsCode. `draw_nanoseconds` is the rough cost of one step's draw.
template <class Code>
Plan plan_sampling(const Code& code, double draw_nanoseconds, const PermutationSetup& setup,
                   const Demand& demand);

// For permutations that are in the objects already.
Plan plan_measuring(uint32_t n, uint32_t predictor_bits, const Demand& demand);

}  // namespace foata
