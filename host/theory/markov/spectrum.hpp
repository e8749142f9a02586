// The second largest modulus of an eigenvalue: the geometric rate at which a chain converges.
//
// The eigenvalues are those of the classes' own blocks. Each block is first made similar to
// P(s, t) sqrt(pi(s) / pi(t)), which is symmetric for a reversible chain; a biased walk's
// eigenvalues are hopelessly ill-conditioned otherwise. An eigenvalue with a Jordan block of size k
// is still right only to about 1e-16^(1/k), so the answer is checked against that of a slightly
// disturbed matrix.
//
// Squaring a large block soon leaves only its few largest eigenvalues above the rounding, and they
// are then found from a small matrix. That is several times quicker than finding them all.
#pragma once

#include <cstdint>
#include <span>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/classes.hpp"

namespace foata::markov {

// Classes that together cost more than one of this size are refused with BadInput.
inline constexpr std::uint32_t kLargestClassForEigenvalues = 1000;
// So is a modulus that the disturbance moves by more than this.
inline constexpr double kMostEigenvalueDoubt = 1e-4;

// Exactly 1 unless every start tends to the same limit; 0 for a single state. `known_law` is as in
// stationary.hpp.
double second_eigenvalue_modulus(const Chain& chain, const Classes& classes,
                                 std::span<const double> known_law = {});

}  // namespace foata::markov
