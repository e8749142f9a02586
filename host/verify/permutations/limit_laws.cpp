// The limit laws of record-biased permutations. Samples answer to the exact law at their own n,
// and the limit to the trend of that law's distance from it.
#include "host/theory/limit_laws.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/theory/discrete_law.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/verify/permutations/claims.hpp"

namespace foata::permutation_topic {
namespace {

using LawOf = DiscreteLaw (*)(std::uint64_t, double);

constexpr double kTheta = 2;
constexpr double kLambda = 0.5;

DiscreteLaw law_at(LawOf law_of, double n, const std::string& theta) {
  return law_of(static_cast<std::uint64_t>(n), formula_in_n(theta)(n));
}

Check samples_follow_law(const std::string& statistic, const std::string& theta) {
  return law_is_exact(record_biased_at(200, theta, 5e6), statistic);
}

Claim gaussian(const std::string& statistic, const std::string& theta, LawOf law_of,
               const std::vector<double>& sizes) {
  const auto distance = [law_of, theta](double n) {
    const DiscreteLaw law = law_at(law_of, n, theta);
    const Moments moments = moments_of(law);
    return kolmogorov_distance(
        law, [&](double x) { return gaussian_cdf(x, moments.mean, moments.variance.value()); },
        Continuity::kUncorrected);
  };
  return {fmt::format("theta = {}: {} tend to a Gaussian law", theta, statistic),
          theta.find('n') == std::string::npos ? kSlides : kDerived,
          all_of({tends_to_zero(distance, sizes), samples_follow_law(statistic, theta)})};
}

Claim variance(const std::string& statistic, const std::string& formula) {
  const Scenario scenario = record_biased_at(200, "2", 5e6);
  return {fmt::format("theta = 2: var({}) ~ {}", statistic, formula), kDerived,
          all_of({is_asymptotic(exact_moment(scenario, statistic, Moment::variance),
                                formula_in_n(formula), far_sizes()),
                  variance_is_exact(scenario, statistic)})};
}

double distance_from_beta(double n) {
  return kolmogorov_distance(
      law_at(record_biased::first_law, n, "2"),
      [n](double x) { return beta_one_cdf(x / n, kTheta); }, Continuity::kUncorrected);
}

Check beta_moments() {
  std::vector<Check> checks;
  for (unsigned order = 1; order <= 4; ++order) {
    const auto moment = [order](double n) {
      const DiscreteLaw law = law_at(record_biased::first_law, n, "2");
      double sum = 0;
      for (std::uint64_t k = 0; k < law.probabilities.size(); ++k) {
        sum += law.probabilities[k] * std::pow(static_cast<double>(law.first + k) / n, order);
      }
      return sum;
    };
    checks.push_back(is_asymptotic(
        moment, [order](double) { return beta_one_moment(order, kTheta); },
        geometric_sizes(64, 3e5, 4)));
  }
  return all_of(std::move(checks));
}

double distance_from_geometric(double n) {
  return kolmogorov_distance(
      law_at(record_biased::first_law, n, "n/2"),
      [](double x) { return geometric_cdf(x, kLambda); }, Continuity::kCorrected);
}

}  // namespace

void add_limit_laws(std::vector<Claim>& claims) {
  for (const char* theta : {"2", "n/2"}) {
    const double most_records = theta == std::string_view("2") ? 1e6 : 1e4;
    claims.insert(
        claims.end(),
        {gaussian("records", theta, record_biased::records_law, geometric_sizes(100, most_records)),
         gaussian("descents", theta, record_biased::descents_law, geometric_sizes(100, 1e4)),
         gaussian("inversions", theta, record_biased::inversions_law,
                  geometric_sizes(25, 400, 4))});
  }
  claims.insert(claims.end(),
                {variance("records", "2*log(n)"),
                 variance("descents", "n/12"),
                 variance("inversions", "n^3/36"),
                 {"theta = 2: first / n tends to Beta(1, theta)", kSlides,
                  all_of({tends_to_zero(distance_from_beta, geometric_sizes(100, 1e5)),
                          samples_follow_law("first", "2")})},
                 {"theta = 2: four moments of first / n tend to those of Beta(1, theta)", kSlides,
                  beta_moments()},
                 {"theta = n/2: first tends to a geometric law", kDerived,
                  all_of({tends_to_zero(distance_from_geometric, geometric_sizes(100, 1e5)),
                          samples_follow_law("first", "n/2")})}});
}

}  // namespace foata::permutation_topic
