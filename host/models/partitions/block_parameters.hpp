// The blocks that a chain starts with, from its parameters.
#pragma once

#include "host/request/parameters.hpp"
#include "host/theory/partitions/weighted_blocks.hpp"

namespace foata {

inline constexpr std::uint32_t kMostBlockPoints = 1'000'000'000;

// --n and --blocks, and then --k unless the number of blocks is fixed.
std::vector<ParameterInfo> block_parameters(std::uint32_t most_blocks, bool is_count_fixed = false);

// These throw BadInput. At least one block has a point.
std::vector<std::uint32_t> block_sizes(const Parameters& parameters, std::uint32_t fewest_blocks,
                                       std::uint32_t most_blocks);
// From --weights, which has one for all or one for each.
std::vector<double> block_weights(const Parameters& parameters, std::size_t blocks,
                                  RealRange range);

// A sampler's tables: the reals, and then the sizes.
std::vector<std::uint32_t> block_tables(std::span<const double> reals,
                                        std::span<const std::uint32_t> sizes);

}  // namespace foata
