// The beta law.
#pragma once

#include "host/theory/law.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

// One of the shapes may be 0.
Moments beta_moments(Wide a, Wide b);
// Empty for a law with no density, and for shapes so large that it would be slow.
Cdf beta_law_cdf(Wide a, Wide b);

}  // namespace foata
