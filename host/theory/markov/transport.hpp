// Moving laws forward in time: one sparse step, or many steps by a dense power of the matrix.
//
// Results are scaled back to a total of 1. Otherwise a row sum that is off by one rounding would be
// off by t of them in the t-th power.
#pragma once

#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/matrix.hpp"

namespace foata::markov {

// A probability for each state.
using StateLaw = std::vector<double>;

StateLaw point_mass(const Chain& chain, std::uint32_t state);

double mass_on(const StateLaw& law, std::span<const std::uint32_t> states);

// Scales to a total of 1, and drops subnormal entries, which are slow.
void normalise(std::span<double> law);

// next = mass P, not normalised.
void push_forward(const Chain& chain, std::span<const double> mass, std::span<double> next);

// The multiply-adds in one such step and the passes over its result.
double step_cost(const Chain& chain);

// The multiply-adds in one product of two dense matrices.
double product_cost(const Chain& chain);

Matrix dense_matrix(const Chain& chain);

// Of two matrices whose rows are laws.
Matrix stochastic_product(const Matrix& left, const Matrix& right);

}  // namespace foata::markov
