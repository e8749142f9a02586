#include "host/models/partitions/down_up_experiment.hpp"

namespace foata {

std::vector<ParameterInfo> down_up_parameters(std::vector<ParameterInfo> own,
                                              std::string steps_help) {
  own.push_back({.name = "steps",
                 .help = std::move(steps_help),
                 .kind = ParameterInfo::Count{0, kMaxSteps},
                 .fallback = "0"});
  own.push_back({.name = "sampler",
                 .help = "Take each step, or leap exactly from one observation to the next; auto "
                         "takes the quicker",
                 .kind = ParameterInfo::Choice{{"auto", "steps", "leaps"}},
                 .fallback = "auto"});
  return process_parameters(std::move(own));
}

void DownUpExperiment::choose_sampler(const Parameters& parameters, uint32_t n, double theta) {
  // A leap costs about as much as this many steps for each point. A change raises kStreamVersion.
  constexpr uint64_t kStepsWorthALeap = 2;
  const LeapRule rule{n, theta, schedule()};
  const std::string& sampler = parameters.text("sampler");
  if (sampler == "leaps" || (sampler == "auto" && rule.steps_of(0) > kStepsWorthALeap * n)) {
    leaps_ = rule;
  }
}

}  // namespace foata
