// Writes the tables that foata/models/chains/alias.hpp draws from.
//
// Each cumulative probability of a row is right to 2^-62.
#pragma once

#include <span>
#include <vector>

#include "foata/models/chains/alias.hpp"
#include "host/theory/markov/chain.hpp"

namespace foata {

// In all these `tables` must be empty, and each row sums to 1 up to rounding.

// A single row.
DenseAlias write_dense_alias(std::span<const double> probabilities, std::vector<uint32_t>& tables);

// Whether cells for the zeros too would cost little memory.
bool suits_dense_alias(const Chain& chain);
DenseAlias write_dense_alias(const Chain& chain, std::vector<uint32_t>& tables);

// Throws BadInput if the chain has too many transitions.
SparseAlias write_sparse_alias(const Chain& chain, std::vector<uint32_t>& tables);

}  // namespace foata
