// One Poissonized block: its size N has birth rate N + a and death rate N on the clock u, for a
// weight a > -1. Unless a > 0, the size 0 absorbs.
//
// The lifetime T is then Gamma(N) / Gamma(1 - a), the discrete form of the inverse-gamma lifetime
// of BESQ(2a): T / (1 + T) is Beta(N, 1 - a).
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

  // These are 0 if the weight is positive.
  double lifetime_cdf(double u) const;
  double lifetime_density(double u) const;
};

}  // namespace foata
