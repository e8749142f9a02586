// What happens at one position j of a Mallows permutation, whatever its length.
//
// The entry c_j of the insertion code is truncated geometric: P(c_j = k) is proportional to q^k on
// 0..j-1. Any k neighbours are in the order of a Mallows permutation of length k, so descents and
// peaks have the same chance everywhere. Positions count from 1, and q > 0.
#pragma once

#include <cstdint>

#include "host/theory/cumulants.hpp"
#include "host/theory/permutations/insertion_code.hpp"

namespace foata::mallows {

double record_probability(std::uint64_t position, double q);

// Of sigma(position - 1) > sigma(position); 0 at position 1.
double descent_probability(std::uint64_t position, double q);

InsertionCode insertion_code(double q);

// -ln q, the rate of the truncated geometric laws.
Wide rate_of(double q);

// At a real position, for sums over positions.
Trial record_trial(Wide position, Wide rate);

}  // namespace foata::mallows
