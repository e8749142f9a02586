#include "host/theory/cumulants.hpp"

#include <cmath>

namespace foata {
namespace {

Wide total(Wide Cumulants::*order, std::uint64_t count, const StepCumulants& step) {
  return smooth_sum(count, [&](Wide k) { return step(k).*order; });
}

}  // namespace

Cumulants bernoulli_cumulants(const Trial& trial) {
  const auto [success, failure] = trial;
  const Wide variance = success * failure;
  return {success, variance, variance * (failure - success), variance * (1 - 6 * variance)};
}

Moments rounded_moments(Wide mean, Wide variance) {
  return {static_cast<double>(mean), static_cast<double>(variance)};
}

std::optional<LawShape> shape_of(const Cumulants& cumulants) {
  const Wide variance = cumulants.variance;
  if (variance == 0) return std::nullopt;
  return LawShape{static_cast<double>(cumulants.third / (variance * std::sqrt(variance))),
                  static_cast<double>(cumulants.fourth / square(variance))};
}

Moments moments_of_sum(Wide start, std::uint64_t count, const StepCumulants& step) {
  return rounded_moments(start + total(&Cumulants::mean, count, step),
                         total(&Cumulants::variance, count, step));
}

std::optional<LawShape> shape_of_sum(std::uint64_t count, const StepCumulants& step) {
  return shape_of({.variance = total(&Cumulants::variance, count, step),
                   .third = total(&Cumulants::third, count, step),
                   .fourth = total(&Cumulants::fourth, count, step)});
}

}  // namespace foata
