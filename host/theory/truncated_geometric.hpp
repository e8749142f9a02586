// The law on 0..length-1 with P(k) proportional to exp(-rate k), for a rate of either sign.
//
// Lengths are real, so that the formulas can be integrated. All stay accurate as the rate nears 0,
// where the law is uniform, and for rates in the hundreds.
#pragma once

#include "host/theory/cumulants.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

// 1 + q + ... + q^(length - 1) at q = exp(-rate), for rate >= 0.
Wide geometric_series(Wide rate, Wide length);

// P(from <= k < from + count).
Wide truncated_geometric_mass(Wide rate, Wide length, Wide from, Wide count);

// The mean and variance only.
Cumulants truncated_geometric_cumulants(Wide rate, Wide length);

}  // namespace foata
