#include "host/theory/limit_laws.hpp"

#include <cmath>

namespace foata {

double gaussian_cdf(double x, double mean, double variance) {
  return std::erfc((mean - x) / std::sqrt(2 * variance)) / 2;
}

double beta_one_cdf(double x, double theta) {
  if (x <= 0) return 0;
  return x >= 1 ? 1 : -std::expm1(theta * std::log1p(-x));
}

double beta_one_moment(unsigned order, double theta) {
  double moment = 1;
  for (unsigned k = order; k > 0; --k) moment *= k / (theta + k);
  return moment;
}

double geometric_cdf(double x, double odds) {
  return x < 1 ? 0 : -std::expm1(-std::floor(x) * std::log1p(odds));
}

}  // namespace foata
