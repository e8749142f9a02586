#include "host/sweep/tails.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <numbers>

namespace foata {

double normal_threshold(double level) { return std::numbers::sqrt2 * boost::math::erfc_inv(level); }

double student_threshold(double level, double degrees_of_freedom) {
  return quantile(complement(boost::math::students_t(degrees_of_freedom), level / 2));
}

double binomial_p_value(std::uint64_t count, std::uint64_t trials, double probability) {
  const double p = std::clamp(probability, 0.0, 1.0);
  const auto successes = static_cast<double>(count);
  const auto failures = static_cast<double>(trials - count);
  const double at_least = count == 0 ? 1 : boost::math::ibeta(successes, failures + 1, p);
  const double at_most = count == trials ? 1 : boost::math::ibetac(successes + 1, failures, p);
  return std::min(1.0, 2 * std::min(at_least, at_most));
}

}  // namespace foata
