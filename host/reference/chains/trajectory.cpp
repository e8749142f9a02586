#include "host/reference/chains/trajectory.hpp"

#include "foata/core/draws.hpp"
#include "foata/core/tally.hpp"
#include "host/driver/interruption.hpp"

namespace foata::reference {
namespace {

void update(uint64_t& value, Reduction reduction, uint32_t mark, uint64_t time, uint64_t burn_in) {
  if (reduction == Reduction::last) value = mark;
  if (reduction == Reduction::average && time > burn_in) value += mark;
  if (reduction == Reduction::passage && mark == 1) value = min(value, time);
}

void observe(const Walker& walker, const TrajectoryRequest& request,
             const std::vector<uint64_t>& values, uint32_t observation, uint64_t* counts) {
  for (uint32_t m = 0; m < values.size(); ++m) {
    if (!request.watch.wants(m)) continue;
    const uint64_t seen =
        request.reductions[m] == Reduction::passage ? values[m] != kUnfinished : walker.mark(m);
    counts[request.cells.course(observation, m)] += seen;
    counts[request.cells.course(observation, m) + 1] += seen * seen;
  }
  if (request.watch.law && request.cells.followed > 0) {
    ++counts[request.cells.law_at(observation) + walker.place()];
  }
}

}  // namespace

std::vector<uint64_t> follow(Walker& walker, const Stream<Solo>& stream,
                             const TrajectoryRequest& request, std::span<uint32_t> path,
                             uint64_t* counts) {
  const auto& [schedule, cells, watch, reductions] = request;
  std::vector<uint64_t> values;
  for (const Reduction reduction : reductions) {
    values.push_back(reduction == Reduction::passage ? kUnfinished : 0);
  }
  std::array<uint64_t, 4> block{};
  uint32_t observed = 0;
  for (uint64_t time = 0;; ++time) {
    interruption_point(time);
    bool is_over = watch.ends_early;
    for (uint32_t m = 0; m < values.size(); ++m) {
      update(values[m], reductions[m], walker.mark(m), time, schedule.burn_in);
      if (watch.wants(m) && values[m] == kUnfinished && !walker.is_hopeless(m)) is_over = false;
    }
    if (watch.visits && time > schedule.burn_in) {
      ++counts[walker.place() * cells.groups + stream.sample_low % cells.groups];
    }
    if (schedule.steps - time < path.size()) {
      path[path.size() - 1 - (schedule.steps - time)] = walker.mark(0);
    }
    while (observed < schedule.observations &&
           (is_over || schedule.observation_time(observed) == time)) {
      observe(walker, request, values, observed++, counts);
    }
    if (is_over || time == schedule.steps) break;
    if (time % 4 == 0) block = fractions(stream, time / 4);
    walker.step(block[time % 4]);
  }
  if (watch.law) ++counts[cells.law() + walker.place()];
  return values;
}

}  // namespace foata::reference
