#include "host/theory/limit_laws.hpp"

#include <cmath>
#include <numbers>

namespace foata {

double gaussian_cdf(double x, double mean, double variance) {
  return std::erfc((mean - x) / std::sqrt(2 * variance)) / 2;
}

double gaussian_density(double x, double mean, double variance) {
  const double score = (x - mean) / std::sqrt(variance);
  return std::exp(-score * score / 2) / std::sqrt(2 * std::numbers::pi * variance);
}

double beta_one_cdf(double x, double theta) {
  if (x <= 0) return 0;
  return x >= 1 ? 1 : -std::expm1(theta * std::log1p(-x));
}

double beta_one_density(double x, double theta) {
  return x < 0 || x >= 1 ? 0 : theta * std::exp((theta - 1) * std::log1p(-x));
}

double beta_one_moment(unsigned order, double theta) {
  double moment = 1;
  for (unsigned k = order; k > 0; --k) moment *= k / (theta + k);
  return moment;
}

double geometric_probability(std::uint64_t trials, double odds) {
  if (trials == 0) return 0;
  return odds / (1 + odds) * std::exp(-static_cast<double>(trials - 1) * std::log1p(odds));
}

double geometric_cdf(double x, double odds) {
  return x < 1 ? 0 : -std::expm1(-std::floor(x) * std::log1p(odds));
}

}  // namespace foata
