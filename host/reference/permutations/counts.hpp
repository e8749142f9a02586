// The sums over samples that a permutation adds to: its grid and its profiles.
#pragma once

#include "host/reference/permutations/permutation.hpp"

namespace foata::reference {

// Lays each entry's square over a size x size grid, and adds the area in each cell, in the order
// and units of PermutationGrid.
void add_grid_cells(PermutationView sigma, std::uint32_t size, std::uint64_t* cells);

// Adds the area below and to the left of each inner corner, as CodeGrid does.
void add_grid_corners(PermutationView sigma, std::uint32_t size, std::uint64_t* corners);

// Adds 1 to counts[i] if the entry at index i is a record, and to counts[n + i] if it is a descent.
void add_profiles(PermutationView sigma, std::uint64_t* counts);

}  // namespace foata::reference
