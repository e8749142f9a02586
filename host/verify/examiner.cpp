#include "host/verify/examiner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "host/driver/run.hpp"
#include "host/sweep/points.hpp"

namespace foata {

Request Examiner::request(const Scenario& scenario) const {
  const Model& model = find_model(scenario.model);
  return {.model = scenario.model,
          .parameters = scenario.parameters,
          .statistics = scenario.statistics,
          .samples = static_cast<std::uint64_t>(std::ceil(scenario.samples * effort_)),
          .seed = point_seed(seed_, model, {model.parameters, scenario.parameters, Use::sampling}),
          .execution = execution_};
}

const Result& Examiner::run(const Scenario& scenario) {
  const std::string key = fmt::format("{} {} {} {}", scenario.model, scenario.parameters,
                                      scenario.samples, scenario.statistics);
  if (const auto found = results_.find(key); found != results_.end()) return found->second;
  Result result = foata::run(request(scenario), control_,
                             fmt::format("{} samples at effort 1", scenario.samples));
  if (control_.stop_requested()) throw Interrupted{};
  return results_[key] = std::move(result);
}

}  // namespace foata
