// What the theories of blocks have in common.
#pragma once

#include "host/theory/partitions/weighted_blocks.hpp"
#include "host/theory/process_theory.hpp"

namespace foata {

// With so many steps for each n^2, a chain of n points has stopped, or has a single block left, but
// for a chance below 1e-12.
inline constexpr double kAmpleChainTime = 15;

inline bool is_ample(std::uint64_t steps, double n) {
  return static_cast<double>(steps) >= kAmpleChainTime * n * (n + 1);
}

// Each neutral block is the last one left with the probability of its share at the start.
inline DiscreteLaw survivor_law(const WeightedBlocks& blocks) { return {1, blocks.shares()}; }

}  // namespace foata
