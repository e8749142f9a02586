#include "host/theory/partitions/poisson_dirichlet.hpp"

#include <cmath>

#include "host/theory/partitions/beta_law.hpp"
#include "host/theory/partitions/peaked_integral.hpp"
#include "host/theory/special_functions.hpp"

namespace foata {
namespace {

// Below this discount, its limit at 0 is closer than a difference that cancels.
constexpr Wide kLeastDiscount = 1e-10;
// Towards 0 the integrand falls as x^(1 + theta), and must vanish before x underflows.
constexpr double kLeastTheta = -0.99;

// The mean of that power, 1 or 2, of the part of that rank.
Wide ranked_moment(const RestaurantLaw& law, int rank, int power) {
  const Wide alpha = law.alpha;
  const Wide log_gamma = std::log(std::tgamma(1 - alpha));
  Wide factor = power == 1 ? 1 : 1 / (1 + Wide{law.theta});
  for (int j = 1; j < rank; ++j) factor *= (law.theta + j * alpha) / j;
  return factor * peaked_integral(200, [&](Wide x) {
           const Wide log_density = -x - alpha * std::log(x) - log_gamma;
           // Gamma(-alpha, x) / Gamma(1 - alpha): how many jumps of the subordinator exceed x.
           const Wide jumps = alpha < kLeastDiscount
                                  ? -std::expint(-x)
                                  : (std::exp(log_density) - gamma_tail(1 - alpha, x)) / alpha;
           const Wide hazard = alpha < kLeastDiscount ? jumps : std::log1p(alpha * jumps) / alpha;
           return power * std::log(x) + log_density +
                  (rank > 1 ? (rank - 1) * std::log(jumps) : 0) -
                  (law.theta + rank * alpha) * hazard;
         });
}

}  // namespace

std::optional<Moments> PoissonDirichletTheory::moments(std::string_view statistic) const {
  if (statistic == "first") return beta_moments(1 - law_.alpha, law_.theta + law_.alpha);
  if (statistic == "pair_share") return Moments{law_.pair_share(2).mean};
  if (statistic == "sticks" || law_.theta < kLeastTheta) return {};
  const int rank = statistic == "largest" ? 1 : statistic == "second" ? 2 : 3;
  return moments_from_integrals(ranked_moment(law_, rank, 1), ranked_moment(law_, rank, 2));
}

Cdf PoissonDirichletTheory::cdf(std::string_view statistic) const {
  return statistic == "first" ? beta_law_cdf(1 - law_.alpha, law_.theta + law_.alpha) : Cdf{};
}

}  // namespace foata
