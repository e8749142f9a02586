// State elimination on a dense matrix, in blocks, at close to the speed of a product of doubles.
#pragma once

#include <vector>

#include "host/theory/markov/magnitude.hpp"
#include "host/theory/markov/matrix.hpp"

namespace foata::markov {

// `steps` has a row and a column for each state, and a last column for leaving them all; its
// diagonal is ignored. Eliminates the states in order and returns each one's probability of moving
// on at its turn. Row k is left holding, past the diagonal, where k moves given that it does;
// column k, below the diagonal, the steps into k at that turn.
std::vector<Magnitude> eliminate_dense(BasicMatrix<Magnitude>& steps);

}  // namespace foata::markov
