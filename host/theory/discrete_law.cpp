#include "host/theory/discrete_law.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/cumulants.hpp"

namespace foata {
namespace {

Cumulants cumulants_of(const DiscreteLaw& law) {
  const std::vector<double>& probabilities = law.probabilities;
  // Measured from the mode, so that a law that is nearly one atom keeps its tiny variance.
  const auto mode =
      static_cast<Wide>(std::ranges::max_element(probabilities) - probabilities.begin());
  Wide shift = 0;
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    shift += probabilities[k] * (static_cast<Wide>(k) - mode);
  }
  Cumulants cumulants{.mean = static_cast<Wide>(law.first) + mode + shift};
  for (std::size_t k = 0; k < probabilities.size(); ++k) {
    const Wide deviation = static_cast<Wide>(k) - mode - shift;
    cumulants.variance += probabilities[k] * square(deviation);
    cumulants.third += probabilities[k] * cube(deviation);
    cumulants.fourth += probabilities[k] * square(square(deviation));
  }
  cumulants.fourth -= 3 * square(cumulants.variance);
  return cumulants;
}

}  // namespace

Moments moments_of(const DiscreteLaw& law) {
  const Cumulants cumulants = cumulants_of(law);
  return rounded_moments(cumulants.mean, cumulants.variance);
}

std::optional<LawShape> shape_of(const DiscreteLaw& law) { return shape_of(cumulants_of(law)); }

double kolmogorov_distance(const DiscreteLaw& law, const std::function<double(double)>& cdf,
                           Continuity continuity) {
  const double reach = continuity == Continuity::kCorrected ? 0.5 : 0;
  Wide cumulative = 0;
  Wide distance = 0;
  for (std::size_t k = 0; k < law.probabilities.size(); ++k) {
    const auto value = static_cast<double>(law.first + k);
    distance = std::max(distance, std::abs(cumulative - cdf(value - reach)));
    cumulative += law.probabilities[k];
    distance = std::max(distance, std::abs(cumulative - cdf(value + reach)));
  }
  return static_cast<double>(distance);
}

}  // namespace foata
