#include "host/variance/regression.hpp"

namespace foata::variance {
namespace {

// Shares of a variance that are left only by rounding.
constexpr long double kRedundant = 1e-13L;
constexpr long double kExplained = 1e-17L;

}  // namespace

// Gauss-Jordan elimination takes the controls in the user's order, and leaves of each only what the
// earlier ones do not predict.
Controlled apply_controls(std::vector<std::vector<long double>> covariances,
                          std::vector<long double> errors, double degrees_of_freedom) {
  const std::size_t last = errors.size();
  std::vector<long double> variances(last + 1);
  for (std::size_t k = 0; k <= last; ++k) variances[k] = covariances[k][k];

  Controlled result{.degrees_of_freedom = degrees_of_freedom};
  std::vector<bool> is_used(last);
  long double leverage = 0;
  for (std::size_t k = 0; k < last; ++k) {
    const std::vector<long double>& pivot = covariances[k];
    is_used[k] = pivot[k] > kRedundant * variances[k];
    if (!is_used[k]) continue;
    --result.degrees_of_freedom;
    leverage += errors[k] * errors[k] / pivot[k];
    result.correction += errors[k] * pivot[last] / pivot[k];
    for (std::size_t row = 0; row <= last; ++row) {
      if (row == k) continue;
      const long double factor = covariances[row][k] / pivot[k];
      for (std::size_t column = k; column <= last; ++column)
        covariances[row][column] -= factor * pivot[column];
      if (row > k && row < last) errors[row] -= factor * errors[k];
    }
  }
  for (std::size_t k = 0; k < last; ++k)
    result.coefficients.push_back(is_used[k] ? covariances[k][last] / covariances[k][k] : 0);

  // The leverage pays for the error of the fitted coefficients.
  const long double residual = covariances[last][last];
  if (residual > kExplained * variances[last])
    result.variance = residual * (degrees_of_freedom + leverage) / result.degrees_of_freedom;
  return result;
}

}  // namespace foata::variance
