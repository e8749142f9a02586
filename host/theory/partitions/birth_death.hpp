// One Poissonized block: its size N has birth rate N + a and death rate N on the clock u, for a
// weight a > -1. Unless a > 0, the size 0 absorbs.
//
// For a < 0 there is no closed form in time. The answers then invert a Laplace transform, which
// takes about half a millisecond and is right to about 1e-10.
#pragma once

#include "host/theory/law.hpp"

namespace foata {

struct BirthDeathLaw {
  double start = 0;
  double weight = 0;

  Moments size(double u) const;
  // P(N(u) = 0).
  double empty(double u) const;
  // The births and deaths up to time u.
  double mean_events(double u) const;
  // 0 if the weight is positive.
  double lifetime_cdf(double u) const;
};

}  // namespace foata
