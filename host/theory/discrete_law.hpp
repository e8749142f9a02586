// Summaries of a law on the integers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/theory/law.hpp"

namespace foata {

Moments moments_of(const DiscreteLaw& law);

// Empty where the variance is 0.
std::optional<LawShape> shape_of(const DiscreteLaw& law);

enum class Continuity {
  // sup |P(X <= x) - cdf(x)| over real x, which is at least half the largest atom.
  kUncorrected,
  // max |P(X <= k) - cdf(k + 1/2)| over integers k.
  kCorrected,
};

// `cdf` is continuous, and takes values in the units of the law.
double kolmogorov_distance(const DiscreteLaw& law, const std::function<double(double)>& cdf,
                           Continuity continuity);

}  // namespace foata
