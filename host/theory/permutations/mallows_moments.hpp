// Exact moments of Mallows permutations, P(sigma) proportional to q^inversions.
//
// The entries of the insertion code are independent and truncated geometric, so the cumulants of
// records and inversions are sums over positions; sigma(1) - 1 has the law of the last entry.
// Descents have mean (n - 1) q / (1 + q), and only neighbouring ones are correlated.
//
// For every n >= 1 and finite q > 0, in O(log n) time.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::mallows {

Moments records(std::uint64_t n, double q);
Moments descents(std::uint64_t n, double q);
Moments inversions(std::uint64_t n, double q);
Moments first(std::uint64_t n, double q);

}  // namespace foata::mallows
