#include "host/theory/partitions/beta_law.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/cumulants.hpp"
#include "host/theory/special_functions.hpp"

namespace foata {

Moments beta_moments(Wide a, Wide b) {
  const Wide total = a + b;
  const Wide spread = a * b / square(total);
  Moments moments = rounded_moments(a / total, spread / (total + 1));
  if (spread == 0) return moments;
  const Wide lean = (b - a) / total;
  const Wide kurtosis = 6 * (square(lean) * (total + 1) / (total + 2) / spread - 1) / (total + 3);
  moments.shape = {static_cast<double>(2 * lean * std::sqrt((total + 1) / spread) / (total + 2)),
                   static_cast<double>(kurtosis)};
  return moments;
}

Cdf beta_law_cdf(Wide a, Wide b) {
  if (a == 0 || b == 0 || std::min(a, b) > 1e8 || a + b > 1e15) return {};
  return [=](double x) { return static_cast<double>(beta_cdf(a, b, std::clamp<Wide>(x, 0, 1))); };
}

}  // namespace foata
