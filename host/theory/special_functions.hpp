// Boost.Math's special functions, which are slow to compile, in extended precision.
#pragma once

#include "host/theory/numerics.hpp"

namespace foata {

// P(G <= x), P(G > x) and the density at x, for G of the gamma law with that shape and scale 1.
Wide gamma_cdf(Wide shape, Wide x);
Wide gamma_tail(Wide shape, Wide x);
Wide gamma_density(Wide shape, Wide x);

Wide beta_cdf(Wide a, Wide b, Wide x);

// Their cost grows with the square root of the non-centrality, which must be below 1e9.
Wide noncentral_chi_squared_cdf(Wide degrees, Wide noncentrality, Wide x);
Wide noncentral_chi_squared_tail(Wide degrees, Wide noncentrality, Wide x);

}  // namespace foata
