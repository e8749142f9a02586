#include "host/theory/cdf.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace foata {

double quantile_of(const Cdf& cdf, double level, double least, double greatest) {
  constexpr double kFarthest = 1e100;
  if (std::isfinite(least) && cdf(least) >= level) return least;
  // The search starts near 1, since special functions are often slow or throw far from there.
  double from = std::clamp(0.0, least, greatest);
  double to = from;
  for (double step = 1; from > least && cdf(from) >= level; step *= 4) {
    to = from;
    from = std::max(least, from - step);
  }
  for (double step = 1; cdf(to) < level; step *= 4) {
    if (to >= std::min(greatest, kFarthest)) return std::numeric_limits<double>::infinity();
    from = to;
    to = std::min(greatest, to + step);
  }
  while (to - from > std::max(1e-13 * std::abs(to), 1 / kFarthest)) {
    const double middle = (from + to) / 2;
    (cdf(middle) < level ? from : to) = middle;
  }
  return to;
}

BinnedLaw binned_law_of(const Cdf& cdf, double least, double greatest, bool logarithmic) {
  constexpr int kBins = 1024;
  constexpr double kTail = 1e-5;
  const double reached = std::isfinite(greatest) ? cdf(greatest) : 1;
  const double last = quantile_of(cdf, reached * (1 - kTail), least, greatest);
  double first = quantile_of(cdf, reached * kTail, least, greatest);
  if (!(first < last) || std::isinf(last)) return {};
  if (logarithmic) {
    first = std::max(first, last * 1e-30);
  } else if (first - least < last - first) {
    first = least;  // so that an atom there falls in the first bin
  }
  BinnedLaw law{.edges = {first}, .below = first == least ? 0 : cdf(first)};
  double below = law.below;
  for (int k = 1; k <= kBins; ++k) {
    const double share = static_cast<double>(k) / kBins;
    law.edges.push_back(std::min(
        last, logarithmic ? first * std::pow(last / first, share) : std::lerp(first, last, share)));
    const double up_to = std::max(below, cdf(law.edges.back()));
    law.probabilities.push_back(up_to - below);
    below = up_to;
  }
  return law;
}

}  // namespace foata
