// What all processes share, whether they go by steps or by events: their statistics, the courses of
// those beside the exact curves, and their states and paths as objects.
#pragma once

#include "foata/models/processes/courses.hpp"
#include "host/models/model.hpp"
#include "host/theory/process_theory.hpp"

namespace foata {

// The model's own, then --observe and --path.
std::vector<ParameterInfo> process_parameters(std::vector<ParameterInfo> own);

// One of the values that a process's sampler reports.
struct Measure {
  std::string statistic;
  std::string course_title;  // what its mean at one time is
  ValueRange range;
  // 0 for an integer. For a real that is no passage, a size that it practically never exceeds.
  double bound = 0;
  // A time that is kUnfinished until it has come. Its course is the probability that it has.
  bool is_passage = false;
};

// The measure of a time that may not have come by the horizon, and has a heavy tail.
Measure passage_measure(std::string statistic, std::string course_title, double horizon);

// The axis of courses and paths.
struct Clock {
  std::string axis;
  double unit = 1;  // how far along it a step goes, or a unit of the process's own time
};

// The clock on which the chains, their Poissonized forms and their diffusion limits can be
// compared.
inline constexpr const char* kChainTime = "chain time τ = steps / n²";

class ObservedExperiment : public Experiment {
 public:
  const ProcessTheory& theory() const override = 0;
  ValueRange range_of(std::string_view statistic) const override;
  ObjectFormat object_format() const final;
  CountCells count_cells() const override;
  void complete(Result& result) const override;

 protected:
  // The observations are at `times`, in steps or in the process's own time.
  ObservedExperiment(const Parameters& parameters, std::vector<double> times);

  // A model calls it once, from its constructor, with the measures in its sampler's order.
  void describe(std::vector<Measure> measures, Clock clock);

  // Of one state. For a path, `to_text` is given each state and `to_panel` all of them.
  virtual ObjectFormat state_format() const = 0;

  ProcessWatch watch_for(const Demand& demand) const;

  template <Sampler S>
  Plan plan_with(const S& sampler, double step_nanoseconds, const Demand& demand,
                 std::vector<uint32_t> tables) const {
    Plan plan{.object_words = demand.objects ? object_format().words : 0,
              .tables = std::move(tables)};
    Pass& pass = plan.add(sampler, step_nanoseconds);
    pass.columns = columns_for(demand);
    pass.busy_counts = count_cells().cells;
    return plan;
  }

  // For each measure, its place among the demand's statistics, or -1.
  std::vector<int> columns_for(const Demand& demand) const;

 private:
  // The times of the observations, along the clock's axis.
  std::vector<double> points() const;
  Series course_of(uint32_t measure, Result& result) const;

  std::vector<double> times_;
  bool is_observed_;
  bool has_path_;
  std::vector<Measure> measures_;
  Clock clock_;
  Courses courses_;
};

// For a process in continuous time: the times of --observe or --path, which end at `horizon`.
std::vector<double> evenly_spread_times(const Parameters& parameters, double horizon);

}  // namespace foata
