#include "host/theory/permutations/record_biased_moments.hpp"

#include "host/theory/cumulants.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"

namespace foata::record_biased {
namespace {

// Step k is position k + 1: the first entry is always a record and inverts nothing.

StepCumulants record_steps(double theta) {
  return [theta](Wide k) { return bernoulli_cumulants(record_trial(k + 1, theta)); };
}

StepCumulants inversion_steps(double theta) {
  return [theta](Wide k) { return code_entry_cumulants(k + 1, theta); };
}

}  // namespace

Moments records(std::uint64_t n, double theta) {
  return moments_of_sum(1, n - 1, record_steps(theta));
}

Moments inversions(std::uint64_t n, double theta) {
  return moments_of_sum(0, n - 1, inversion_steps(theta));
}

Moments descents(std::uint64_t n, double theta) {
  if (n == 1) return {0, 0};
  const auto size = static_cast<Wide>(n);
  const Wide last = theta + (size - 1);
  // At n = 2 the general ratio is 0/0 when theta = 0.
  const Wide spread = n == 2 ? 6.0L * theta
                             : (6 * square(theta) + (size - 2) * (4.0L * theta + (size - 1))) /
                                   (theta + (size - 2));
  const Wide pairs = size * (size - 1) / 2;
  return rounded_moments(pairs / last, pairs * spread / (6 * square(last)));
}

Moments first(std::uint64_t n, double theta) {
  const auto size = static_cast<Wide>(n);
  const Wide mean = (theta + size) / (theta + 1.0L);
  return rounded_moments(mean, mean * (size - 1) * theta / ((theta + 1.0L) * (theta + 2.0L)));
}

std::optional<LawShape> records_shape(std::uint64_t n, double theta) {
  return shape_of_sum(n - 1, record_steps(theta));
}

std::optional<LawShape> inversions_shape(std::uint64_t n, double theta) {
  return shape_of_sum(n - 1, inversion_steps(theta));
}

}  // namespace foata::record_biased
