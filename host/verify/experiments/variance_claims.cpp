#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/driver/run.hpp"
#include "host/io/result_text.hpp"
#include "host/verify/catalogue.hpp"

namespace foata {
namespace {

constexpr const char* kSurvey = "McGeoch (1992), ACM Computing Surveys 24";
constexpr const char* kMcKay = "McKay, Beckman and Conover (1979)";

struct Trial {
  Scenario scenario;
  ParameterTexts estimator;
  ParameterTexts versus;
};

Trial first_fit(const char* n, const char* u, double samples, const char* statistic,
                ParameterTexts estimator, ParameterTexts versus = {}) {
  return {{"bin-packing", {{"n", n}, {"max-weight", u}}, samples, {statistic}},
          std::move(estimator),
          std::move(versus)};
}

Trial bins(const char* u, ParameterTexts estimator, double samples = 4e3) {
  return first_fit("1000", u, samples, "bins", std::move(estimator));
}

// A gain is a ratio of two variances. Its error is taken at the bound, and is twice what normal
// values would give. Where single samples only lose a part of their variance, the two share the
// rest, and its error cancels.
Estimate gain_of(const Result& result, double bound) {
  const auto found = std::ranges::find_if(result.statistics, [](const StatisticResult& statistic) {
    return !statistic.reduced.value().is_aid;
  });
  const ReducedMean& reduced = found->reduced.value();
  const Sampling& sampling = result.sampling.value();
  const double unshared = bound > 1 && reduced.units == sampling.samples ? 1 - 1 / bound : 1;
  const double degrees = reduced.gain ? reduced.degrees_of_freedom : 0;
  return {.setting = fmt::format("{}, gain for {} by {}",
                                 describe_setting(result.model, result.parameters), found->name,
                                 reduced.method),
          .value = reduced.gain,
          .standard_error = reduced.gain ? 4 * bound * std::sqrt(unshared / degrees) : 0,
          .events = degrees / 4,
          .samples = sampling.samples,
          .seed = sampling.seed};
}

Check gain_is(const Trial& trial, Order order, double bound) {
  return [=](Examiner& examiner, double level) {
    constexpr uint64_t kFewestForClasses = 1024;
    Request request = examiner.request(trial.scenario);
    request.estimator = trial.estimator;
    request.versus = trial.versus;
    request.samples = max(request.samples.value(), kFewestForClasses);
    const Result result = run(request, examiner.control());
    if (examiner.control().stop_requested()) throw Interrupted{};
    return judge_order(gain_of(result, bound), order, bound, level);
  };
}

Check gains(const Trial& trial, double least) { return gain_is(trial, Order::greater, least); }
Check gains_under(const Trial& trial, double most) { return gain_is(trial, Order::less, most); }

}  // namespace

std::vector<Claim> variance_claims() {
  const ParameterTexts fitted{{"control", "weight_sum"}};
  const ParameterTexts subtracted{{"control", "weight_sum=1"}};
  const ParameterTexts antithetic{{"antithetic", "true"}};
  const ParameterTexts conditional{{"conditional", "true"}};
  const ParameterTexts decreasing{{"algorithm", "first-fit-decreasing"}};
  const Scenario uniform{"uniform", {{"n", "100"}}, 2e4, {"lis"}};
  return {
      {"the weight sum is a good control for First Fit's bins", kMcGeoch,
       all_of({gains(bins("1", fitted), 8), gains(bins("0.8", fitted), 8),
               gains(first_fit("30000", "0.8", 1024, "bins", fitted), 20)})},
      {"so is it with a coefficient of 1, which is to measure the empty space", kMcGeoch,
       all_of({gains(bins("1", subtracted), 5), gains(bins("0.8", subtracted), 5)})},
      {"a coefficient of 1 loses, in spite of a positive correlation, if the control varies more",
       kCorrection,
       all_of({gains_under({uniform, {{"control", "records=1"}}}, 0.8),
               gains_under(first_fit("1000", "0.8", 4e3, "empty_space", subtracted), 0.5)})},
      {"common random numbers sharpen First Fit less First Fit Decreasing", kSurvey,
       all_of({gains(first_fit("1000", "1", 4e3, "bins", {}, decreasing), 15),
               gains(first_fit("1000", "0.8", 4e3, "bins", {}, decreasing), 10)})},
      {"antithetic weights sharpen First Fit's bins", kSurvey,
       all_of({gains(bins("1", antithetic), 16), gains(bins("0.8", antithetic), 8)})},
      {"so does a Latin hypercube of the weights", kMcKay,
       gains(bins("0.8", {{"stratify", "words"}}, 1.6e4), 12)},
      {"so do classes of the number of large items", kSurvey,
       gains(bins("1", {{"stratify", "large_items"}}), 3)},
      {"strata of the first weight alone gain nothing", kDerived,
       gains_under(bins("1", {{"stratify", "word:0"}}), 1.25)},
      {"conditioning on all but the last item helps only what that item decides", kDerived,
       all_of({gains(first_fit("1000", "0.8", 4e3, "last_opens", conditional), 15),
               gains_under(bins("0.8", conditional), 1.25)})},
  };
}

}  // namespace foata
