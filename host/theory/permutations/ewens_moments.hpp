// Exact moments of Ewens permutations, P(sigma) proportional to theta^cycles.
//
// Foata's map takes them to record-biased permutations: cycles become records, anti-exceedances
// (sigma(i) < i) descents, and the smallest cycle maximum the first value. Inverting keeps the law
// and swaps exceedances with anti-exceedances. The rest follows from this: r given values of sigma
// that close c cycles have probability theta^c / ((theta + n - 1) ... (theta + n - r)).
//
// For every n >= 1 and finite theta >= 0, in O(log n) time. Theta = 0 is the limit law, a uniform
// cycle of length n.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::ewens {

Moments cycles(std::uint64_t n, double theta);
Moments fixed_points(std::uint64_t n, double theta);
Moments exceedances(std::uint64_t n, double theta);
Moments anti_exceedances(std::uint64_t n, double theta);
Moments smallest_cycle_maximum(std::uint64_t n, double theta);
Moments first(std::uint64_t n, double theta);

// Without a variance for n from 2 to 4.
Moments descents(std::uint64_t n, double theta);
Moments inversions(std::uint64_t n, double theta);

// Of sigma(j - 1) > sigma(j), the same for every j in 2..n.
double descent_probability(std::uint64_t n, double theta);

}  // namespace foata::ewens
