#include "host/models/partitions/down_up_experiment.hpp"

#include "host/models/partitions/leap_choice.hpp"

namespace foata {

std::vector<ParameterInfo> down_up_parameters(std::vector<ParameterInfo> own,
                                              std::string steps_help) {
  own.push_back({.name = "steps",
                 .help = std::move(steps_help),
                 .kind = ParameterInfo::Count{0, kMaxSteps},
                 .fallback = "0"});
  return process_parameters(with_sampler(std::move(own)));
}

void DownUpExperiment::choose_sampler(const Parameters& parameters, uint32_t n, double theta,
                                      std::string_view obstacle) {
  // A leap costs about as much as this many steps for each point. A change raises kStreamVersion.
  constexpr uint64_t kStepsWorthALeap = 2;
  const LeapRule rule{n, theta, schedule()};
  if (!allows_leaps(parameters.text("sampler"), obstacle)) return;
  if (parameters.text("sampler") == "leaps" || rule.steps_of(0) > kStepsWorthALeap * n) {
    leaps_ = rule;
  }
}

}  // namespace foata
