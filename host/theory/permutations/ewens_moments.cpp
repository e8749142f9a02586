#include "host/theory/permutations/ewens_moments.hpp"

#include <array>
#include <optional>

#include "host/theory/cumulants.hpp"
#include "host/theory/permutations/record_biased_moments.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"

namespace foata::ewens {
namespace {

// Whether a given point is fixed in a permutation of this size.
Trial fixed_point_trial(Wide size, Wide theta) { return record_biased::record_trial(size, theta); }

// The second moment of a count of inversions is a sum over two pairs of positions. Counting their
// values by the cycles they close gives a polynomial in theta and n over the denominator below.
// Rows hold the coefficients of theta^5 down to 1, columns those of n^7 down to 1.
using VarianceNumerator = std::array<std::array<int, 8>, 6>;

constexpr VarianceNumerator kDescentsNumerator = {{{0, 0, 0, 0, 0, 24, -60, 36},
                                                   {0, 0, 0, 0, 42, -204, 234, -24},
                                                   {0, 0, 0, 28, -176, 272, 116, -336},
                                                   {0, 0, 15, -109, 191, 241, -938, 648},
                                                   {0, 6, -59, 189, -137, -399, 772, -372},
                                                   {1, -12, 54, -108, 69, 72, -124, 48}}};

constexpr VarianceNumerator kInversionsNumerator = {
    {{0, 0, 0, 0, 0, 120, -120, -60},
     {0, 0, 0, 0, 360, -1260, 300, 1020},
     {0, 0, 0, 432, -2544, 3366, 2466, -4596},
     {0, 0, 264, -2156, 5188, -802, -10486, 8724},
     {0, 82, -854, 2976, -2754, -5806, 13580, -7440},
     {10, -127, 585, -997, -615, 4532, -5740, 2352}}};

std::optional<double> rational_variance(Wide scale, const VarianceNumerator& numerator, Wide size,
                                        Wide theta) {
  if (size < 5) return std::nullopt;  // The denominator can vanish.
  Wide value = 0;
  for (const auto& row : numerator) {
    Wide coefficient = 0;
    for (const int term : row) coefficient = coefficient * size + term;
    value = value * theta + coefficient;
  }
  const Wide last = theta + (size - 1);
  return static_cast<double>(scale * value / (square(last * (last - 1)) * (last - 2) * (last - 3)));
}

}  // namespace

Moments cycles(std::uint64_t n, double theta) { return record_biased::records(n, theta); }

Moments exceedances(std::uint64_t n, double theta) { return anti_exceedances(n, theta); }

Moments anti_exceedances(std::uint64_t n, double theta) {
  return record_biased::descents(n, theta);
}

Moments smallest_cycle_maximum(std::uint64_t n, double theta) {
  return record_biased::first(n, theta);
}

Moments fixed_points(std::uint64_t n, double theta) {
  if (n == 1) return {1, 0};
  const auto size = static_cast<Wide>(n);
  const auto [fixed, moved] = fixed_point_trial(size, theta);
  const Wide second_fixed = fixed_point_trial(size - 1, theta).success;
  return rounded_moments(size * fixed, size * fixed * moved * (1 + second_fixed));
}

// sigma(1) - 1 is 0 with weight theta and each of 1..n-1 with weight 1, like a record-biased c_n.
Moments first(std::uint64_t n, double theta) {
  const Cumulants above_one = record_biased::code_entry_cumulants(static_cast<Wide>(n), theta);
  return rounded_moments(1 + above_one.mean, above_one.variance);
}

double descent_probability(std::uint64_t n, double theta) {
  return record_biased::descent_probability(n, theta);
}

Moments descents(std::uint64_t n, double theta) {
  if (n == 1) return {0, 0};
  return {static_cast<double>(n - 1) * descent_probability(n, theta),
          rational_variance(1.0L / 12, kDescentsNumerator, static_cast<Wide>(n), theta)};
}

Moments inversions(std::uint64_t n, double theta) {
  if (n == 1) return {0, 0};
  const auto size = static_cast<Wide>(n);
  const Wide moved = fixed_point_trial(size, theta).failure;
  const Wide second_fixed = fixed_point_trial(size - 1, theta).success;
  const Wide mean = size * moved * (3 * size - 1 + (size - 1) * second_fixed) / 12;
  return {static_cast<double>(mean),
          rational_variance(size * (size - 1) / 360, kInversionsNumerator, size, theta)};
}

}  // namespace foata::ewens
