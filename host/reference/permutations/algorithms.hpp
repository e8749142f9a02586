// What algorithms cost on a permutation, found by running them.
#pragma once

#include "host/reference/permutations/permutation.hpp"

namespace foata::reference {

struct SearchCost {
  std::uint64_t comparisons = 0;
  std::uint64_t misses = 0;
};

SearchCost naive_min_max(PermutationView sigma, std::uint32_t predictor_bits);
SearchCost min_max_by_pairs(PermutationView sigma, std::uint32_t predictor_bits);

std::uint64_t timsort_merge_cost(PermutationView sigma);
std::uint64_t powersort_merge_cost(PermutationView sigma);

}  // namespace foata::reference
