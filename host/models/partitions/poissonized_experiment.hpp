// What the Poissonized tree and restaurant share: the choice between events and leaps.
#pragma once

#include "host/models/processes/event_experiment.hpp"
#include "host/reference/partitions/census.hpp"

namespace foata {

class PoissonizedExperiment : public EventExperiment {
 protected:
  // Roughly, for a trajectory.
  struct Costs {
    double events;
    double points;
    double nanoseconds;  // of an event or a point that touches memory, on one core
  };

  using EventExperiment::EventExperiment;

  // With a census, the chain starts from the points that it keeps.
  template <class Chain>
  Plan plan_of(const Chain& chain, const std::optional<Census>& census, Costs costs,
               const Demand& demand, std::vector<uint32_t> tables = {}) const {
    if (!census) {
      return EventExperiment::plan_of(chain, costs.events + costs.points, costs.nanoseconds, demand,
                                      std::move(tables));
    }
    ProcessWatch watch = watch_for(demand);
    watch.wanted &= kOfShape;
    watch.courses.followed &= kOfShape;
    const bool is_built = demand.objects || watch.wanted != 0;
    Plan plan = census_plan(*census, costs.events, demand, is_built);
    if (!is_built) return plan;
    plan.tables = std::move(tables);
    Pass& pass = plan.add(Rebuild<Chain>{chain, schedule().observations, watch},
                          costs.points * costs.nanoseconds / kStepGranule);
    pass.columns = columns_for(demand);
    pass.columns.resize(Census::kValues);
    pass.columns.front() = -1;
    pass.busy_counts = count_cells().cells;
    return plan;
  }

 private:
  // A bit for each statistic that the census leaves to the second pass.
  static constexpr uint32_t kOfShape = (1U << Census::kValues) - 2;

  Plan census_plan(const Census& census, double events, const Demand& demand, bool is_built) const;
};

}  // namespace foata
