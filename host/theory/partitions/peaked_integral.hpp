// Integrals over the positive reals, for the moments of ranked parts.
#pragma once

#include "host/theory/law.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

// Of exp(log_integrand(x)) dx / x, to about 12 digits. The integrand must rise to one peak between
// 1e-300 and `highest_peak`, and be smooth over relative changes in x of 0.001. It may underflow to
// the right of the peak, but not to the left.
Wide peaked_integral(Wide highest_peak, const WideFunction& log_integrand);

// Leaves out the variance of a nearly constant value, which two such integrals cannot give.
Moments moments_from_integrals(Wide mean, Wide mean_square);

}  // namespace foata
