#include "host/models/chains/experiment.hpp"

#include <algorithm>
#include <bit>

#include "host/models/chains/schedule.hpp"

namespace foata {
namespace {

// Up to this many places, an observation takes the share at each.
constexpr uint32_t kMostFollowedPlaces = 10;

// As many as keep the counts in a first-level cache, within bounds. With G groups a standard error
// is itself uncertain by 1 / sqrt(2 G).
uint32_t groups_for(uint32_t places) {
  constexpr uint32_t kMostPlacesWithErrors = 16'384;
  if (places > kMostPlacesWithErrors) return 1;
  return std::clamp(std::bit_floor(4096 / places), 32U, 1024U);
}

}  // namespace

std::vector<ParameterInfo> chain_parameters(std::vector<ParameterInfo> own) {
  own.insert(own.end(), {{.name = "steps",
                          .help = "The length of a trajectory; `exact` needs none",
                          .kind = ParameterInfo::Count{1, kMaxSteps},
                          .required_for_sampling = true},
                         {.name = "burn-in",
                          .help = "The first steps, left out of time averages and paths",
                          .kind = ParameterInfo::Count{0, kMaxSteps - 1}},
                         observe_parameter()});
  return own;
}

ChainExperiment::ChainExperiment(const Parameters& parameters)
    : outline_{.schedule = schedule_of(parameters)} {}

void ChainExperiment::lay_out(std::vector<MarkInfo> marks, const Places& places,
                              bool counts_visits) {
  const uint32_t count = low(places.names.size());
  outline_.cells = {.places = count,
                    .groups = counts_visits ? groups_for(count) : 0,
                    .marks = low(marks.size()),
                    .followed = counts_visits && count <= kMostFollowedPlaces ? count : 0};
  outline_.marks = std::move(marks);
  outline_.places = places;
}

ValueRange ChainExperiment::range_of(std::string_view statistic) const {
  const MarkInfo& mark = *std::ranges::find(outline_.marks, statistic, &MarkInfo::statistic);
  if (mark.reduction == Reduction::passage) return {0, schedule().steps, 1, true};
  const uint64_t terms =
      mark.reduction == Reduction::average ? max(schedule().averaged_steps(), uint64_t{1}) : 1;
  return {mark.least * terms, mark.greatest * terms, static_cast<double>(terms)};
}

ObjectFormat ChainExperiment::object_format() const {
  return {.words = schedule().averaged_steps() + marks_time_zero_,
          .column_prefix = "t",
          .first_column = schedule().burn_in + !marks_time_zero_,
          .is_path = true};
}

CountCells ChainExperiment::count_cells() const {
  uint64_t most = outline_.cells.groups > 0 ? max(schedule().averaged_steps(), uint64_t{1}) : 1;
  for (const MarkInfo& mark : outline_.marks) {
    if (schedule().observations > 0) most = max(most, mul_low(mark.greatest, mark.greatest));
  }
  return {outline_.cells.size(schedule().observations), most};
}

Watch ChainExperiment::watch_for(const Demand& demand) const {
  Watch watch{.path = demand.objects && object_format().is_path};
  bool needs_every_step = demand.objects;
  for (uint32_t m = 0; m < outline_.marks.size(); ++m) {
    const MarkInfo& mark = outline_.marks[m];
    if (demand.column_of(mark.statistic) < 0) continue;
    watch.marks |= 1U << m;
    watch.visits |= mark.reduction == Reduction::average && outline_.cells.groups > 0;
    needs_every_step |= mark.reduction != Reduction::passage;
  }
  watch.law = needs_every_step && outline_.cells.places > 0;
  watch.ends_early = !needs_every_step;
  return watch;
}

void ChainExperiment::follow(reference::Walker& walker, const Stream<Solo>& stream,
                             const Demand& demand, const ReferenceOutput& output) const {
  std::vector<Reduction> reductions(outline_.marks.size());
  std::ranges::transform(outline_.marks, reductions.begin(), &MarkInfo::reduction);
  const Watch watch = watch_for(demand);
  const std::vector<uint64_t> values =
      reference::follow(walker, stream, {schedule(), outline_.cells, watch, reductions},
                        watch.path ? output.object : std::span<uint32_t>(), output.counts);
  for (std::size_t m = 0; m < values.size(); ++m) {
    const int column = demand.column_of(outline_.marks[m].statistic);
    if (column >= 0) output.values.begin()[column] = values[m];
  }
}

void ChainExperiment::complete(Result& result) const {
  const double budget = result.sampling ? kQuickBudget : kFullBudget;
  Demand demand;
  for (StatisticResult& statistic : result.statistics) {
    demand.statistics.push_back(statistic.name);
    if (!result.sampling) statistic.exact = theory().moments_within(statistic.name, budget);
  }
  if (schedule().steps > 0) {
    add_series(outline_, watch_for(demand), theory().curves(demand.statistics, budget), result);
  }
  add_details(result, budget);
}

}  // namespace foata
