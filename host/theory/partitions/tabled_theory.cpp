#include "host/theory/partitions/tabled_theory.hpp"

#include <cmath>

#include "host/theory/discrete_law.hpp"
#include "host/theory/size_limit.hpp"

namespace foata {

const Known& TabledTheory::about(std::string_view statistic) const {
  static const Known nothing;
  const auto found = table_.find(statistic);
  return found == table_.end() ? nothing : found->second;
}

std::optional<Moments> TabledTheory::moments(std::string_view statistic) const {
  const Known& known = about(statistic);
  if (known.moments_at) return known.moments_at(end_time_);
  if (known.moments) return known.moments();
  if (law_effort(statistic) != Effort::quick) return {};
  const Moments whole = moments_of(known.law());
  return Moments{whole.mean / known.divisor,
                 whole.variance.value_or(0) / (known.divisor * known.divisor)};
}

std::optional<DiscreteLaw> TabledTheory::law(std::string_view statistic) const {
  const Known& known = about(statistic);
  if (!known.law) return {};
  require_n_at_most(n_, known.largest_n, "law of " + std::string(statistic), "`foata run`");
  return known.law();
}

Effort TabledTheory::law_effort(std::string_view statistic) const {
  const Known& known = about(statistic);
  if (!known.law) return Effort::slow;
  if (n_ > known.largest_n) return Effort::refused;
  return n_ > known.largest_quick_n ? Effort::slow : Effort::quick;
}

std::vector<double> TabledTheory::course(std::string_view statistic,
                                         std::span<const double> times) const {
  const Known& known = about(statistic);
  if (known.cdf) return at_each(times, known.cdf);
  if (known.moments_at) {
    return at_each(times, [&](double time) { return known.moments_at(time).mean; });
  }
  const std::optional<Moments> constant = moments(statistic);
  return constant ? std::vector(times.size(), constant->mean) : std::vector<double>{};
}

double decay(double rate, double steps) {
  return rate < 1 ? std::exp(steps * std::log1p(-rate)) : std::pow(1 - rate, steps);
}

}  // namespace foata
