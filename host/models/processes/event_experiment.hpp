// The host's side of a chain in continuous time: its clock and limits, plan and reference.
#pragma once

#include "host/models/processes/observed_experiment.hpp"
#include "host/reference/processes/events.hpp"

namespace foata {

// The model's own, then --time, --clock, --events, --capacity, --observe and --path.
std::vector<ParameterInfo> event_parameters(std::vector<ParameterInfo> own);

// The model's own, then `lifetime` and `events`.
std::vector<StatisticInfo> event_statistics(std::vector<StatisticInfo> own);

// The sizes that a chain can have.
struct Room {
  uint64_t start = 0;
  uint64_t usual = 0;  // the capacity, unless --capacity gives another
  uint64_t most = 0;
  bool can_fill = false;  // the usual capacity, in practice
};

class EventExperiment : public ObservedExperiment {
 public:
  CountCells count_cells() const override;
  std::string caveat() const override;
  void complete(Result& result) const override;

 protected:
  explicit EventExperiment(const Parameters& parameters);

  // A model calls it once, from its constructor, in place of `describe`. `axis` names its clock u.
  // Throws BadInput if --capacity does not suit the room.
  void describe_events(std::vector<Measure> measures, const Room& room,
                       const std::string& axis = "Poissonized time u");

  // Its capacity is set by describe_events.
  const EventSchedule& schedule() const { return schedule_; }

  // `events` is roughly how many a trajectory has on average.
  double share_of_budget(double events) const {
    return std::min(1.0, (events + 1) / static_cast<double>(schedule_.budget));
  }

  template <class Chain>
  Plan plan_of(const Chain& chain, double events, double event_nanoseconds, const Demand& demand,
               std::vector<uint32_t> tables = {}) const {
    return plan_with(Events<Chain>{chain, schedule_, watch_for(demand)},
                     share_of_budget(events) * event_nanoseconds, demand, std::move(tables));
  }

  void follow(reference::Jumper& jumper, const Stream<Solo>& stream, const Demand& demand,
              const ReferenceOutput& output) const {
    reference::follow(jumper, stream, schedule_, {watch_for(demand), columns_for(demand), output});
  }

 private:
  EventSchedule schedule_;
  bool can_be_cut_;  // in practice
};

}  // namespace foata
