#include "host/theory/special_functions.hpp"

#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace foata {
namespace {

namespace math = boost::math;

// At a huge shape and a tiny argument, a denominator overflows on the way to the right answer 0.
using Policy = math::policies::policy<math::policies::overflow_error<math::policies::ignore_error>>;
using ChiSquared = math::non_central_chi_squared_distribution<Wide, Policy>;

}  // namespace

Wide gamma_cdf(Wide shape, Wide x) { return math::gamma_p(shape, x, Policy()); }
Wide gamma_tail(Wide shape, Wide x) { return math::gamma_q(shape, x, Policy()); }
Wide gamma_density(Wide shape, Wide x) { return math::gamma_p_derivative(shape, x, Policy()); }

Wide beta_cdf(Wide a, Wide b, Wide x) { return math::ibeta(a, b, x, Policy()); }

Wide noncentral_chi_squared_cdf(Wide degrees, Wide noncentrality, Wide x) {
  return cdf(ChiSquared(degrees, noncentrality), x);
}

Wide noncentral_chi_squared_tail(Wide degrees, Wide noncentrality, Wide x) {
  if (x == 0) return 1;
  return cdf(complement(ChiSquared(degrees, noncentrality), x));
}

}  // namespace foata
