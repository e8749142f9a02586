// What the Aldous, re-seating and up-down chains share: the choice between steps and leaps.
#pragma once

#include "host/models/processes/process_experiment.hpp"
#include "host/reference/partitions/leaps.hpp"

namespace foata {

// The model's own, then --steps, --sampler, --observe and --path.
std::vector<ParameterInfo> down_up_parameters(std::vector<ParameterInfo> own,
                                              std::string steps_help);

class DownUpExperiment : public ProcessExperiment {
 protected:
  // Roughly, in nanoseconds on one core.
  struct Costs {
    double step;
    double point;  // to build or measure a state, for each of its points
  };

  using ProcessExperiment::ProcessExperiment;

  // A model calls it from its constructor. `obstacle` is as for allows_leaps.
  void choose_sampler(const Parameters& parameters, uint32_t n, double theta,
                      std::string_view obstacle = {});

  // The same, where a leap costs about as much as `steps_worth` steps for each point.
  void choose_sampler(const Parameters& parameters, const LeapRule& rule, uint64_t steps_worth,
                      std::string_view obstacle = {});

  const std::optional<LeapRule>& leaps() const { return leaps_; }

  template <class Chain>
  Plan plan_of(const Chain& chain, uint32_t n, Costs costs, const Demand& demand,
               std::vector<uint32_t> tables = {}) const {
    const Schedule walked = walked_schedule();
    const double each = costs.step + costs.point * n * (1 + walked.observations) /
                                         std::max(static_cast<double>(walked.steps), 1.0);
    if (!leaps_) return ProcessExperiment::plan_of(chain, each, demand, std::move(tables));
    return plan_with(Process<Leaps<Chain>>{{chain, *leaps_}, walked, watch_for(demand)}, each,
                     demand, std::move(tables));
  }

  void follow(reference::DownUpChain& chain, const Demand& demand,
              const ReferenceOutput& output) const {
    reference::follow(chain, walked_schedule(), {watch_for(demand), columns_for(demand), output});
  }

 private:
  Schedule walked_schedule() const { return leaps_ ? leaps_->in_moves() : schedule(); }

  std::optional<LeapRule> leaps_;
};

}  // namespace foata
