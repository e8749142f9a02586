// The number of lines of descent that reach back over a time T in the Wright-Fisher diffusion.
//
// It comes down from infinity, and from j to j - 1 at the rate j (j + A - 1) / 2, where A is the
// sum of the weights. Given that number, the diffusion's law is a mixture of Dirichlet laws.
#pragma once

#include "host/theory/law.hpp"

namespace foata {

// The law then has some 300,000 entries.
inline constexpr double kShortestLineageTime = 1e-8;

// Its cumulative probabilities are right to about 1e-15. T is the standard Wright-Fisher time.
DiscreteLaw lineage_law(double total_weight, double time);

}  // namespace foata
