#include "host/verify/permutations/claims.hpp"

#include <fmt/format.h>

#include "host/driver/job.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace permutation_topic {

Scenario record_biased_at(double n, const std::string& theta, double samples) {
  return {"record-biased", {{"n", fmt::to_string(n)}, {"theta", theta}}, samples, kFourStatistics};
}

Sequence exact_moment(Scenario scenario, std::string statistic, Moment moment) {
  return [scenario = std::move(scenario), statistic = std::move(statistic), moment](double n) {
    Request request{.model = scenario.model, .parameters = scenario.parameters};
    request.parameters["n"] = fmt::to_string(n);
    const Setting setting(request, Use::exact);
    return exact_value(setting.experiment->theory().moments(statistic), moment).value();
  };
}

Sequence formula_in_n(std::string formula) {
  return [formula = std::move(formula)](double n) { return evaluate(formula, {{"n", n}}).value(); };
}

std::vector<double> far_sizes() { return geometric_sizes(1e2, 1e18, 100); }

}  // namespace permutation_topic

std::vector<Claim> permutation_claims() {
  std::vector<Claim> claims;
  permutation_topic::add_means(claims);
  permutation_topic::add_limit_laws(claims);
  permutation_topic::add_permutons(claims);
  permutation_topic::add_related_models(claims);
  permutation_topic::add_algorithms(claims);
  return claims;
}

}  // namespace foata
