// Whole permutations, built the textbook way.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foata::reference {

// In one-line form: sigma(i) is at index i - 1, and values run from 1.
using Permutation = std::vector<std::uint32_t>;
using PermutationView = std::span<const std::uint32_t>;

// code[i] is the number of entries before index i that are smaller than the entry there.
Permutation decode(std::span<const std::uint32_t> code);

// For each entry, the number of earlier entries that are smaller: the inverse of `decode`.
std::vector<std::uint32_t> encode(PermutationView sigma);

}  // namespace foata::reference
