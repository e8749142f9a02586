// What happens at one position j of a record-biased permutation, whatever its length.
//
// The entry c_j of the insertion code is 0, a record, with probability theta / (theta + j - 1), and
// otherwise uniform on 1..j-1. There is a descent at j when sigma(j - 1) > sigma(j), that is when
// c_j > c_(j-1). Positions count from 1, and theta >= 0.
#pragma once

#include <cstdint>

#include "host/theory/cumulants.hpp"
#include "host/theory/permutations/insertion_code.hpp"

namespace foata::record_biased {

double record_probability(std::uint64_t position, double theta);

// 0 at position 1.
double descent_probability(std::uint64_t position, double theta);

InsertionCode insertion_code(double theta);

// The same laws at a real position, for sums over positions.
Trial record_trial(Wide position, Wide theta);
Cumulants code_entry_cumulants(Wide position, Wide theta);

}  // namespace foata::record_biased
