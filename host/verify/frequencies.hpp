// Tests of many sampled numbers at once. Each raises a false alarm with probability at most
// `level`.
#pragma once

#include <span>

#include "host/models/result.hpp"
#include "host/verify/finding.hpp"

namespace foata {

// counts[k] of `samples` independent samples showed an event of probability probabilities[k]. The
// events may overlap. Exact binomial tails make it valid for rare and impossible events.
Finding judge_frequencies(std::span<const std::uint64_t> counts,
                          std::span<const double> probabilities, std::uint64_t samples,
                          double level);

// Each bin, and each sum of bins from the left, is such an event.
Finding judge_histogram(const Histogram& histogram, const DiscreteLaw& law, double level);

// The same by a distribution function. Unfinished samples lie beyond all bins.
Finding judge_histogram(const Summary& summary, const Cdf& cdf, double level);

// The means of a series against its exact values. Entries with too few events are left out.
Finding judge_series(const Result& result, const Series& series, double level);

// The mean diagram of permutations of length n against its expectation, by the mass below and to
// the left of each corner. It holds for a law with n independent choices, each of which moves at
// most one entry across a corner: the insertion code, or the restaurant.
Finding judge_grid(const GridMass& sampled, const GridMass& expected, double n,
                   std::uint64_t samples, double level);

// The largest difference between the masses below and to the left of a corner.
double grid_distance(const GridMass& one, const GridMass& other);

}  // namespace foata
