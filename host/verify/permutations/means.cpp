// The means of record-biased permutations: exact, by position, and in the five regimes.
#include <fmt/format.h>

#include "host/models/model.hpp"
#include "host/sweep/limits.hpp"
#include "host/verify/permutations/claims.hpp"

namespace foata::permutation_topic {
namespace {

// The closed form as published, which the theory's sums do not use.
Claim exact_mean(const std::string& statistic, const std::string& formula,
                 std::initializer_list<double> thetas) {
  std::vector<Check> checks;
  for (const double theta : thetas) {
    const Variables variables{{"n", 100}, {"theta", theta}};
    checks.push_back(mean_is(record_biased_at(100, fmt::to_string(theta), 1e7), statistic,
                             evaluate(formula, variables).value()));
  }
  return {"the exact mean of " + statistic, kAlgorithms, all_of(std::move(checks))};
}

Claim by_position(const std::string& name, const std::string& series) {
  return {name, kAlgorithms,
          frequencies_are_exact(
              {"record-biased", {{"n", "100"}, {"theta", "50"}, {"profiles", ""}}, 2e6}, series)};
}

// The very formula that a sweep shows as the limit.
Claim regime(const std::string& statistic, const std::string& theta) {
  const Scenario scenario = record_biased_at(1e4, theta, 2e5);
  const Limit limit = known_limit(scenario.model, scenario.parameters, statistic).value();
  const auto claimed = [limit, theta](double n) {
    return limit.value({find_model("record-biased").parameters,
                        record_biased_at(n, theta, 0).parameters, Use::exact});
  };
  return {fmt::format("theta = {}: {} ~ {}", theta, statistic, limit.formula), kAlgorithms,
          all_of({is_asymptotic(exact_moment(scenario, statistic), claimed, far_sizes()),
                  mean_is_exact(scenario, statistic)})};
}

}  // namespace

void add_means(std::vector<Claim>& claims) {
  claims.insert(
      claims.end(),
      {exact_mean("records", "theta*(digamma(theta+n)-digamma(theta))", {1, 50, 100, 500}),
       exact_mean("descents", "n*(n-1)/(2*(theta+n-1))", {1, 50, 100, 500}),
       exact_mean("inversions",
                  "n*(n+1-2*theta)/4+theta*(theta-1)*(digamma(theta+n)-digamma(theta))/2",
                  {1, 50, 100, 500}),
       exact_mean("first", "(theta+n)/(theta+1)", {0.2, 0.5, 1, 10, 50}),
       by_position("the probability of a record at each position", "record_at"),
       by_position("the probability of a descent at each position", "descent_at")});
  for (const char* theta : {"1", "3", "n^0.5", "n/2", "n^1.5"}) {
    for (const std::string& statistic : kFourStatistics) claims.push_back(regime(statistic, theta));
  }
}

}  // namespace foata::permutation_topic
