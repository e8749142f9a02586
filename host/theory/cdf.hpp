// What follows from a distribution function.
#pragma once

#include "host/theory/law.hpp"

namespace foata {

// The least x from `least` to `greatest` with cdf(x) >= level, to 12 digits; infinite if there is
// none. The function is never called outside those bounds, or at an infinity.
double quantile_of(const Cdf& cdf, double level, double least, double greatest);

// Bins over all but the far tails, of equal widths or in equal ratios.
BinnedLaw binned_law_of(const Cdf& cdf, double least, double greatest, bool logarithmic);

}  // namespace foata
