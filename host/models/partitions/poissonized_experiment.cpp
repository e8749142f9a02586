#include "host/models/partitions/poissonized_experiment.hpp"

#include <algorithm>

namespace foata {

Plan PoissonizedExperiment::census_plan(const Census& census, double events, const Demand& demand,
                                        bool is_built) const {
  ProcessWatch watch = watch_for(demand);
  watch.courses.followed &= ~kOfShape;
  watch.state_words = is_built ? Census::kStateWords : 0;
  watch.path = is_built && schedule().observations > 0;
  const auto plan_for = [&](auto chain, double event_nanoseconds) {
    return plan_with(Events<decltype(chain)>{chain, schedule(), watch},
                     share_of_budget(events) * event_nanoseconds, demand, {});
  };
  // Lanes would have each thread hold the states of a whole vector of samples.
  constexpr uint64_t kLargestStateBesideLanes = 1 << 16;
  const bool is_alone =
      demand.few_samples || (demand.objects && object_format().words > kLargestStateBesideLanes);
  Plan plan = is_alone ? plan_for(LoneCensus{census}, 4) : plan_for(census, 2);
  plan.object_words =
      max(plan.object_words, widen(schedule().observations + 1) * watch.state_words);
  std::fill_n(plan.passes.front().columns.begin() + 1, Census::kValues - 1, -1);
  return plan;
}

}  // namespace foata
