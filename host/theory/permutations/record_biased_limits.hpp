// Record-biased permutations as n grows with theta = lambda n, for any finite lambda >= 0.
//
// The permuton (Bouvel, Nicaud and Pivoteau, "Record-biased permutations and their permuton limit")
// puts the records, of mass lambda ln(1 + 1/lambda), on the curve y = x (lambda + 1) / (lambda +
// x), density 1 / (lambda + 1) below the curve and nothing above. Lambda = 0 gives the uniform
// permuton, and the constants of descents and inversions at any fixed theta.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"
#include "host/theory/permutations/mispredictions.hpp"

namespace foata::record_biased {

// x and y lie in [0, 1].
double permuton_cdf(double x, double y, double lambda);
double permuton_curve(double x, double lambda);
GridMass permuton_grid(double lambda, std::uint32_t size);
double mass_on_curve(double lambda);
double mass_below_curve(double lambda);

// The limits of mean / n and variance / n.
Moments records_limit(double lambda);
Moments descents_limit(double lambda);
// The limits of mean / n^2 and variance / n^3.
Moments inversions_limit(double lambda);

// The limit of mean mispredictions / n.
double mispredictions_limit(double lambda, MinMaxSearch search, Predictor predictor);

// The lambda above which the pairs search mispredicts less than the naive one.
double crossover_lambda(Predictor predictor);

}  // namespace foata::record_biased
