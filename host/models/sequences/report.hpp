// What a result says about sequences beyond its statistics.
#pragma once

#include "foata/models/sequences/measure.hpp"
#include "host/models/result.hpp"
#include "host/models/sequences/setup.hpp"
#include "host/theory/sequences/exact_law.hpp"

namespace foata::sequences {

// With no kinds if the counts would be too many to read.
CountLayout count_layout(const Design& design);

// Adds the marginals, the pair counts, the count of sequences and the notes.
void report(const Setup& setup, const ExactLaw& law, Patience patience, Result& result);

}  // namespace foata::sequences
