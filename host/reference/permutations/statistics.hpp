// Statistics of a whole permutation, each by its definition.
#pragma once

#include <string_view>

#include "host/reference/permutations/permutation.hpp"

namespace foata::reference {

// The integer that the named statistic reports.
std::uint64_t measure(std::string_view statistic, PermutationView sigma);

// Lays each entry's square over a size x size grid, and adds up the area below and to the left of
// each inner corner, in the order and units of CodeGrid.
void add_grid(PermutationView sigma, std::uint32_t size, std::uint64_t* corners);

}  // namespace foata::reference
