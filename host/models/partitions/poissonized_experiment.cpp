#include "host/models/partitions/poissonized_experiment.hpp"

#include <algorithm>

namespace foata {

Plan PoissonizedExperiment::census_plan(const Census& census, double events, const Demand& demand,
                                        bool is_built) const {
  constexpr double kEventNanoseconds = 2;
  ProcessWatch watch = watch_for(demand);
  watch.courses.followed &= ~kOfShape;
  watch.state_words = is_built ? Census::kStateWords : 0;
  watch.path = is_built && schedule().observations > 0;
  Plan plan = plan_with(Events<Census>{census, schedule(), watch},
                        share_of_budget(events) * kEventNanoseconds, demand, {});
  plan.object_words =
      max(plan.object_words, widen(schedule().observations + 1) * watch.state_words);
  std::fill_n(plan.passes.front().columns.begin() + 1, Census::kValues - 1, -1);
  return plan;
}

}  // namespace foata
