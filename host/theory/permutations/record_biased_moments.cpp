#include "host/theory/permutations/record_biased_moments.hpp"

#include "host/theory/cumulants.hpp"

namespace foata::record_biased {
namespace {

// The steps below take the number of earlier entries, j - 1, and so start at j = 2: the first entry
// is always a record and inverts nothing.

Cumulants record_step(Wide theta, Wide earlier) {
  return bernoulli_cumulants(theta / (theta + earlier), earlier / (theta + earlier));
}

// c_j mixes an atom at 0 with the uniform law on 1..earlier.
Cumulants inversion_step(Wide theta, Wide earlier) {
  const Wide zero = theta / (theta + earlier);
  const Wide other = earlier / (theta + earlier);
  const Wide centre = (earlier + 1) / 2;
  const Wide uniform_second = (square(earlier) - 1) / 12;
  const Wide uniform_fourth = uniform_second * (3 * square(earlier) - 7) / 20;
  const Wide mean = other * centre;
  const Wide offset = zero * centre;
  const Wide variance = other * uniform_second + mean * offset;
  const Wide third = other * offset * (square(centre) * (zero - other) + 3 * uniform_second);
  const Wide fourth =
      zero * square(square(mean)) +
      other * (square(square(offset)) + 6 * square(offset) * uniform_second + uniform_fourth);
  return {mean, variance, third, fourth - 3 * square(variance)};
}

}  // namespace

Moments records(std::uint64_t n, double theta) {
  return moments_of_sum(1, n - 1, [theta](Wide earlier) { return record_step(theta, earlier); });
}

Moments inversions(std::uint64_t n, double theta) {
  return moments_of_sum(0, n - 1, [theta](Wide earlier) { return inversion_step(theta, earlier); });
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

std::optional<Shape> records_shape(std::uint64_t n, double theta) {
  return shape_of_sum(n - 1, [theta](Wide earlier) { return record_step(theta, earlier); });
}

std::optional<Shape> inversions_shape(std::uint64_t n, double theta) {
  return shape_of_sum(n - 1, [theta](Wide earlier) { return inversion_step(theta, earlier); });
}

}  // namespace foata::record_biased
