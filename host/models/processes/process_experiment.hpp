// The host's side of a process that goes step by step: its schedule, plan and reference.
#pragma once

#include "foata/models/processes/process.hpp"
#include "host/models/chains/schedule.hpp"
#include "host/models/processes/observed_experiment.hpp"
#include "host/reference/processes/process.hpp"
#include "host/theory/markov/trajectory_theory.hpp"

namespace foata {

class ProcessExperiment : public ObservedExperiment {
 protected:
  ProcessExperiment(const Parameters& parameters, const Schedule& schedule)
      : ObservedExperiment(parameters, times_of(schedule)), schedule_(schedule) {}
  explicit ProcessExperiment(const Parameters& parameters)
      : ProcessExperiment(parameters, schedule_of(parameters)) {}

  const Schedule& schedule() const { return schedule_; }

  template <class Chain>
  Plan plan_of(const Chain& chain, double step_nanoseconds, const Demand& demand,
               std::vector<uint32_t> tables = {}) const {
    return plan_with(Process<Chain>{chain, schedule_, watch_for(demand)}, step_nanoseconds, demand,
                     std::move(tables));
  }

  void follow(reference::Stepper& stepper, const Demand& demand,
              const ReferenceOutput& output) const {
    reference::follow(stepper, schedule_, {watch_for(demand), columns_for(demand), output});
  }

 private:
  static std::vector<double> times_of(const Schedule& schedule) {
    const std::vector<uint64_t> steps = observation_times(schedule);
    return {steps.begin(), steps.end()};
  }

  Schedule schedule_;
};

}  // namespace foata
