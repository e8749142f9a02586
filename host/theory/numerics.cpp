#include "host/theory/numerics.hpp"

#include <algorithm>
#include <array>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace foata {
namespace {

// Far enough from a pole at 0 that the first difference left out is below 1e-16 of the sum.
constexpr std::uint64_t kDirectTerms = 128;

// The Gregory coefficients, unsigned: the weights of the differences of order 0, 1, 2, ...
constexpr std::array<Wide, 9> kGregoryWeights = {
    1.0L / 2,       1.0L / 12,      1.0L / 24,          19.0L / 720,      3.0L / 160,
    863.0L / 60480, 275.0L / 24192, 33953.0L / 3628800, 8183.0L / 1036800};

// What one end adds to the integral; `inward` is +1 at the lower end and -1 at the upper.
Wide end_correction(Wide end, Wide inward, const WideFunction& term) {
  std::array<Wide, kGregoryWeights.size()> differences{};
  for (std::size_t k = 0; k < differences.size(); ++k) {
    differences[k] = term(end + inward * static_cast<Wide>(k));
  }
  Wide correction = 0;
  for (std::size_t order = 0; order < differences.size(); ++order) {
    correction += kGregoryWeights[order] * differences[0];
    for (std::size_t k = 0; k + order + 1 < differences.size(); ++k) {
      differences[k] -= differences[k + 1];
    }
  }
  return correction;
}

}  // namespace

Wide smooth_integral(Wide lower, Wide upper, const WideFunction& integrand) {
  // A panel [a, 2a] is as far from the left half-plane as it is long, so one rule suits them all.
  using Rule = boost::math::quadrature::gauss<Wide, 15>;
  Wide integral = 0;
  while (lower < upper) {
    const Wide next = std::min(2 * lower, upper);
    integral += Rule::integrate(std::cref(integrand), lower, next);
    lower = next;
  }
  return integral;
}

Wide smooth_sum(std::uint64_t count, const WideFunction& term) {
  const std::uint64_t direct = count <= 2 * kDirectTerms ? count : kDirectTerms;
  Wide sum = 0;
  for (std::uint64_t k = 1; k <= direct; ++k) sum += term(static_cast<Wide>(k));
  if (direct == count) return sum;
  const auto lower = static_cast<Wide>(direct + 1);
  const auto upper = static_cast<Wide>(count);
  return sum + smooth_integral(lower, upper, term) + end_correction(lower, 1, term) +
         end_correction(upper, -1, term);
}

Wide find_root(Wide lower, Wide upper, const WideFunction& function) {
  const boost::math::tools::eps_tolerance<Wide> tolerance(std::numeric_limits<double>::digits + 3);
  std::uintmax_t iterations = 400;
  const auto [below, above] =
      boost::math::tools::toms748_solve(std::cref(function), lower, upper, tolerance, iterations);
  return (below + above) / 2;
}

}  // namespace foata
