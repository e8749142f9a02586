#include "host/theory/law.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "host/theory/limit_laws.hpp"

namespace foata {
namespace {

using Quiet = boost::math::policies::policy<
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;

double poisson_cdf(double count, double mean) {
  constexpr double kLargestSkewedMean = 1e9;  // past it the series is slow, and the skew under 1e-4
  if (count < 0) return 0;
  return mean > kLargestSkewedMean ? gaussian_cdf(count + 0.5, mean, mean)
                                   : boost::math::gamma_q(count + 1, mean, Quiet());
}

}  // namespace

double LimitLaw::cdf(double x) const {
  const double whole = std::floor(x);
  switch (family) {
    case Family::gaussian: return gaussian_cdf(whole + 0.5, mean, variance);
    case Family::beta: return beta_one_cdf(whole / scale, parameter);
    case Family::geometric: return geometric_cdf(whole, parameter);
    case Family::poisson: return poisson_cdf(whole, mean);
  }
  return 0;
}

}  // namespace foata
