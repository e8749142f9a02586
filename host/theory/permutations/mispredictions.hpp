// Mean branch mispredictions of two searches for the minimum and the maximum.
//
// The naive search puts every entry after the first to the tests MIN ("below the minimum so far")
// and MAX. The pairs search puts each pair of neighbours to PAIR ("in increasing order"), then from
// the second pair on the smaller entry to MIN and the larger to MAX; a last odd entry takes both.
// Each test has its own saturating counter, which starts at 0, predicts true in its upper half, and
// moves up on true and down on false. The searches are those of Auger, Nicaud and Pivoteau, "Good
// Predictions Are Worth a Few Comparisons".
#pragma once

#include <cstdint>

#include "host/theory/permutations/insertion_code.hpp"

namespace foata {

enum class MinMaxSearch { kNaive, kPairs };
enum class Predictor { kOneBit, kTwoBit };

struct Mispredictions {
  double pair = 0;
  double min = 0;
  double max = 0;

  double total() const { return pair + min + max; }
};

// For every n >= 1, in O(log n) time.
Mispredictions mean_mispredictions(std::uint64_t n, const InsertionCode& code, MinMaxSearch search,
                                   Predictor predictor);

// The long-run share of misses on independent outcomes whose variance, p (1 - p), is given.
Wide steady_miss_rate(Wide outcome_variance, Predictor predictor);

}  // namespace foata
