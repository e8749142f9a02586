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
  choose_sampler(parameters, {n, theta, schedule()}, 2, obstacle);
}

// A change to the choice raises kStreamVersion.
void DownUpExperiment::choose_sampler(const Parameters& parameters, const LeapRule& rule,
                                      uint64_t steps_worth, std::string_view obstacle) {
  if (!allows_leaps(parameters.text("sampler"), obstacle)) return;
  if (parameters.text("sampler") == "leaps" || rule.steps_of(0) > steps_worth * rule.n) {
    leaps_ = rule;
  }
}

}  // namespace foata
