#include "host/theory/partitions/besq.hpp"

#include <cmath>

#include "host/theory/special_functions.hpp"

namespace foata {

// Absorbed, the value is 2 time Gamma(j + 1) with probability e^-l l^(j + v) / Gamma(j + v + 1),
// where l = start / (2 time) and v = 1 - dimension / 2.
Moments BesqLaw::value(double time) const {
  if (absorbs && start == 0) return {0, 0};
  if (!absorbs || lifetime_cdf(time) < 1e-18) {
    return {start + dimension * time, 2 * time * (2 * start + dimension * time)};
  }
  const Wide half = Wide{dimension} / 2;
  const Wide level = Wide{start} / (2 * time);
  const Wide alive = gamma_cdf(1 - half, level);
  const Wide edge = level * gamma_density(1 - half, level);
  const Wide count = level * alive + edge;
  const Wide first = count + half * alive;
  const Wide second = (level + 2 * half + 2) * count - half * edge + half * (half + 1) * alive;
  return {static_cast<double>(2 * time * first),
          static_cast<double>(square(2 * time) * std::max(second - square(first), Wide{0}))};
}

Cdf BesqLaw::value_cdf(double time) const {
  constexpr double kLargest = 1e6;
  if (start / time > kLargest || std::abs(dimension) > kLargest) return {};
  const double beyond =
      time * std::pow(std::sqrt(start / time) + std::sqrt(std::max(dimension, 0.0)) + 12, 2);
  return [*this, time, beyond](double x) {
    if (x < 0 || x > beyond) return x < 0 ? 0 : 1.0;
    // With absorption, the start and the end swap their roles.
    return static_cast<double>(
        absorbs ? noncentral_chi_squared_tail(2 - Wide{dimension}, x / time, start / time)
                : noncentral_chi_squared_cdf(dimension, start / time, x / time));
  };
}

double BesqLaw::lifetime_cdf(double time) const {
  if (dimension >= 2 || time < 0) return 0;
  if (start == 0 || time == 0) return start == 0 ? 1 : 0;
  return static_cast<double>(gamma_tail(1 - Wide{dimension} / 2, Wide{start} / (2 * time)));
}

Moments BesqLaw::lifetime() const {
  if (start == 0) return {0, 0};
  const double mean = dimension < 0 ? start / -dimension : INFINITY;
  return {mean, dimension < -2 ? 2 * mean * mean / (-dimension - 2) : INFINITY};
}

std::optional<Moments> BesqTheory::moments(std::string_view statistic) const {
  if (statistic == "lifetime") {
    // The samples' moments leave out those that outlive the horizon.
    if (law_.dimension >= 2 || (horizon_ && law_.lifetime_cdf(*horizon_) < 1)) return {};
    return law_.lifetime();
  }
  if (!horizon_) return {};
  if (statistic == "value") return law_.value(*horizon_);
  const double share = absorbed_by(*horizon_);
  return Moments{share, share * (1 - share)};
}

std::optional<DiscreteLaw> BesqTheory::law(std::string_view statistic) const {
  if (statistic != "absorbed" || !horizon_) return {};
  return DiscreteLaw{0, {1 - absorbed_by(*horizon_), absorbed_by(*horizon_)}};
}

Cdf BesqTheory::cdf(std::string_view statistic) const {
  if (statistic == "value" && horizon_) return law_.value_cdf(*horizon_);
  if (statistic != "lifetime" || law_.dimension >= 2) return {};
  return [law = law_](double time) { return law.lifetime_cdf(time); };
}

std::vector<double> BesqTheory::course(std::string_view statistic,
                                       std::span<const double> times) const {
  return at_each(times, [&](double steps) {
    return statistic == "value"      ? law_.value(steps * step_).mean
           : statistic == "absorbed" ? absorbed_by(steps * step_)
                                     : law_.lifetime_cdf(steps * step_);
  });
}

}  // namespace foata
