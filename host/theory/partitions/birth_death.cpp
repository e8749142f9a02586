#include "host/theory/partitions/birth_death.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/special_functions.hpp"

namespace foata {
namespace {

// P(Gamma(a) / Gamma(b) <= u) and its complement, by whichever argument is far from 1.
Wide ratio_cdf(Wide a, Wide b, Wide u) {
  return u < 1 ? beta_cdf(a, b, u / (1 + u)) : beta_tail(b, a, 1 / (1 + u));
}
Wide ratio_tail(Wide a, Wide b, Wide u) { return ratio_cdf(b, a, 1 / u); }

Wide ratio_density(Wide a, Wide b, Wide u) {
  return beta_density(b, a, 1 / (1 + u)) / square(1 + u);
}

// The mean size grows by the weight for as long as the block is alive.
struct Growth {
  Wide mean = 0;
  Wide time_alive = 0;  // on average
  Wide area = 0;        // the integral of the mean size
};

Growth growth_of(Wide n, Wide a, Wide u) {
  if (n == 0 && a <= 0) return {};
  if (a >= 0 || u == 0) return {n + a * u, u, n * u + a * u * u / 2};
  const Wide alive = ratio_tail(n, 1 - a, u);
  // E[T; T <= u], and from it E[T^2; T <= u] by parts.
  const Wide first = n / -a * ratio_cdf(n + 1, -a, u);
  const Wide second = (u * u * (1 + u) * ratio_density(n, 1 - a, u) - (n + 1) * first) / (1 + a);
  return {.mean = n * ratio_tail(n + 1, -a, u) + a * u * alive,
          .time_alive = first + u * alive,
          .area = n * u + a * (u * first + (u * u * alive - second) / 2)};
}

}  // namespace

Moments BirthDeathLaw::size(double u) const {
  const Growth growth = growth_of(start, weight, u);
  const Wide drift = weight * growth.time_alive;
  const Wide variance = 2 * (1 + weight) * growth.area + drift * (1 - 2 * start - drift);
  return {static_cast<double>(growth.mean), std::max(0.0, static_cast<double>(variance))};
}

double BirthDeathLaw::empty(double u) const {
  if (weight <= 0) return lifetime_cdf(u);
  return BirthDeathLaw{start, 0}.lifetime_cdf(u) * std::exp(-weight * std::log1p(u));
}

double BirthDeathLaw::mean_events(double u) const {
  const Growth growth = growth_of(start, weight, u);
  return static_cast<double>(2 * growth.area + weight * growth.time_alive);
}

double BirthDeathLaw::lifetime_cdf(double u) const {
  if (weight > 0 || u < 0) return 0;
  return start == 0 ? 1 : static_cast<double>(ratio_cdf(start, 1 - weight, u));
}

double BirthDeathLaw::lifetime_density(double u) const {
  return weight > 0 || start == 0 ? 0 : static_cast<double>(ratio_density(start, 1 - weight, u));
}

}  // namespace foata
