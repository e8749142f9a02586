#include "host/theory/partitions/exit_limits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/theory/special_functions.hpp"

namespace foata {
namespace {

using Numbers = std::span<const double>;

double sum_of_shapes(Numbers weights) {
  double sum = 0;
  for (const double weight : weights) sum += weight < 0 ? 1 - weight : 0;
  return sum;
}

// That no block but `spared` has died by the time 1 / (2 v) of the Bessel processes.
Wide survival(Numbers shares, Numbers weights, Wide v, std::size_t spared) {
  Wide product = 1;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (weights[i] < 0 && i != spared) product *= gamma_cdf(1 - Wide{weights[i]}, shares[i] * v);
  }
  return product;
}

// Over the logarithm of v, outwards from a point near the integrand's one peak. The trapezoid rule
// converges geometrically there.
Wide integral_over_log(Wide centre, Numbers weights, const WideFunction& integrand) {
  const Wide step = 0.3L / std::sqrt(sum_of_shapes(weights));
  Wide sum = integrand(centre);
  for (const Wide stride : {step, -step}) {
    Wide term = 0;
    int k = 0;
    do {
      sum += term = integrand(centre * std::exp(++k * stride));
    } while (term > 1e-17L * sum);
  }
  return sum * step;
}

// v^(A - 2) e^v Gamma(1 - A, v), times v.
Wide clock_kernel(Wide total_weight, Wide v) {
  if (v < 5000) return gamma_tail(1 - total_weight, v) / (v * gamma_density(1 - total_weight, v));
  Wide sum = 0;
  Wide term = 1 / v;
  for (int k = 0; k < 20; ++k) {
    sum += term;
    term *= -(total_weight + k) / v;
  }
  return sum;
}

}  // namespace

double exit_rate(Numbers weights) {
  double excess = -1;
  for (const double weight : weights) excess += weight < 0 ? 1 : weight;
  return sum_of_shapes(weights) * std::max(excess, 0.0);
}

std::vector<double> exit_law(Numbers shares, Numbers weights) {
  std::vector<double> law(shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (weights[i] >= 0) continue;
    const Wide shape = 1 - Wide{weights[i]};
    law[i] = static_cast<double>(integral_over_log(shape / shares[i], weights, [&](Wide v) {
      return shares[i] * v * gamma_density(shape, shares[i] * v) * survival(shares, weights, v, i);
    }));
  }
  return law;
}

std::optional<double> mean_exit_time(Numbers shares, Numbers weights) {
  const Wide total_weight = std::reduce(weights.begin(), weights.end(), Wide{0});
  // At a tiny rate the integrand has too long a tail.
  if (total_weight >= 1 || exit_rate(weights) < 0.1 * sum_of_shapes(weights)) return {};
  return static_cast<double>(integral_over_log(sum_of_shapes(weights), weights, [&](Wide v) {
    return clock_kernel(total_weight, v) * survival(shares, weights, v, shares.size());
  }));
}

}  // namespace foata
