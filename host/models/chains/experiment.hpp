// What all chains share: the schedule, statistics from marks, series from counts, the reference.
#pragma once

#include "foata/models/chains/trajectory.hpp"
#include "host/models/chains/series.hpp"
#include "host/models/model.hpp"
#include "host/reference/chains/trajectory.hpp"

namespace foata {

// The model's own, then --steps, --burn-in and --observe.
std::vector<ParameterInfo> chain_parameters(std::vector<ParameterInfo> own);

class ChainExperiment : public Experiment {
 public:
  explicit ChainExperiment(const Parameters& parameters);

  const TrajectoryTheory& theory() const override = 0;
  ValueRange range_of(std::string_view statistic) const override;
  ObjectFormat object_format() const override;
  CountCells count_cells() const override;
  void complete(Result& result) const final;

 protected:
  // A model calls it once, from its constructor. `places.names` is empty if there are too many to
  // count.
  template <class Walk>
  void describe(std::vector<MarkInfo> marks, const Places& places) {
    for (uint32_t m = 0; m < Walk::kMarks; ++m) marks.at(m).reduction = Walk::reduction(m);
    marks_time_zero_ = Walk::kMarksTimeZero;
    lay_out(std::move(marks), places, Walk::kCountsVisits);
  }

  // Adds what is particular to the model.
  virtual void add_details(Result& result, double budget) const = 0;

  const Schedule& schedule() const { return outline_.schedule; }

  template <Shape shape, class Walk>
  Plan plan_of(const Walk& walk, std::vector<uint32_t> tables, double step_nanoseconds,
               const Demand& demand) const {
    Plan plan{.object_words = demand.objects ? object_format().words : 0,
              .tables = std::move(tables)};
    Pass& pass =
        plan.add(Trajectory<Walk, shape>{walk, schedule(), outline_.cells, watch_for(demand)},
                 step_nanoseconds);
    for (const MarkInfo& mark : outline_.marks) {
      pass.columns.push_back(demand.column_of(mark.statistic));
    }
    pass.busy_counts = count_cells().cells;
    return plan;
  }

  void follow(reference::Walker& walker, const Stream<Solo>& stream, const Demand& demand,
              const ReferenceOutput& output) const;

 private:
  void lay_out(std::vector<MarkInfo> marks, const Places& places, bool counts_visits);
  Watch watch_for(const Demand& demand) const;

  TrajectoryOutline outline_;
  bool marks_time_zero_ = false;
};

}  // namespace foata
