#include "host/models/processes/event_experiment.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "foata/models/chains/schedule.hpp"
#include "host/io/table.hpp"

namespace foata {
namespace {

// A size then stays within 32 bits, but for a chance below 1e-15.
constexpr double kMostTime = 1e7;
constexpr uint64_t kMostCapacity = kUnreachedWord;
// Hours of one core, for a single trajectory.
constexpr uint64_t kUsualBudget = 1'000'000'000'000;

}  // namespace

std::vector<ParameterInfo> event_parameters(std::vector<ParameterInfo> own) {
  using Info = ParameterInfo;
  own.insert(
      own.end(),
      {{.name = "time",
        .help = "When a trajectory ends, on its clock",
        .kind = RealRange{0, true, kMostTime},
        .required = true},
       {.name = "clock",
        .help = "u is the Poissonized time; tau, the integral of du / (N + 1) at size N, "
                "de-Poissonizes",
        .kind = Info::Choice{{"u", "tau"}},
        .fallback = "u"},
       {"events", "Cut short, and count, a trajectory with more events than this (default: 1e12)",
        Info::Count{1, kMaxSteps}},
       {"capacity", "Cut short, and count, a trajectory whose size reaches this",
        Info::Count{2, kMostCapacity}}});
  return process_parameters(std::move(own));
}

std::vector<StatisticInfo> event_statistics(std::vector<StatisticInfo> own) {
  own.insert(own.end(), {{"lifetime", "The time after which nothing is left, if it comes"},
                         {"events", "The number of births and deaths"}});
  return own;
}

EventExperiment::EventExperiment(const Parameters& parameters)
    : ObservedExperiment(parameters, evenly_spread_times(parameters, parameters.real("time"))),
      schedule_{.horizon = parameters.real("time"),
                .budget = parameters.has("events") ? parameters.count("events") : kUsualBudget,
                .capacity = parameters.has("capacity")
                                ? static_cast<double>(parameters.count("capacity"))
                                : 0,
                .observations = low(evenly_spread_times(parameters, 1).size()),
                .is_depoissonized = parameters.text("clock") == "tau"},
      can_be_cut_(parameters.has("events") || parameters.has("capacity")) {}

void EventExperiment::describe_events(std::vector<Measure> measures, const Room& room,
                                      const std::string& axis) {
  const auto given = static_cast<uint64_t>(schedule_.capacity);
  if (given > 0 && (given <= room.start || given > room.most)) {
    throw BadInput(
        fmt::format("--capacity must be from {} to {}, not {}", room.start + 1, room.most, given));
  }
  if (given == 0) schedule_.capacity = static_cast<double>(room.usual);
  // On the clock tau the size is roughly lognormal, so the number of events has a heavy tail.
  can_be_cut_ |= room.can_fill || schedule_.is_depoissonized;

  measures.push_back(
      passage_measure("lifetime", "Probability of having died out", schedule_.horizon));
  measures.push_back({"events", "Mean number of events so far", {0, schedule_.budget}});
  for (Measure& measure : measures) measure.range.can_be_unfinished |= can_be_cut_;
  describe(std::move(measures), {schedule_.is_depoissonized ? kChainTime : axis});
  schedule_.cut_cell = low(ObservedExperiment::count_cells().cells);
}

CountCells EventExperiment::count_cells() const {
  CountCells counts = ObservedExperiment::count_cells();
  counts.cells += EventSchedule::kCuts;
  return counts;
}

std::string EventExperiment::caveat() const {
  if (!can_be_cut_) return {};
  return fmt::format(
      "A trajectory is cut short at size {} or after {} events. Its later statistics are then "
      "unfinished, and its later states are NA (in NPY, {}).",
      schedule_.capacity, schedule_.budget, kUnreachedWord);
}

void EventExperiment::complete(Result& result) const {
  ObservedExperiment::complete(result);
  if (!result.sampling) return;
  const auto report = [&](uint32_t cut, const std::string& cause, std::string_view option) {
    const auto count = static_cast<uint64_t>(result.counts.at(schedule_.cut_cell + cut));
    if (count == 0) return;
    result.notes.push_back(fmt::format(
        "{} of the trajectories {} and were cut short. They count as unfinished, so means are "
        "over the others, and biased. The same seed with a larger --{} takes the same "
        "trajectories further.",
        format_count(count), cause, option));
  };
  report(EventSchedule::kOutOfEvents, fmt::format("had over {} events", schedule_.budget),
         "events");
  report(EventSchedule::kOutOfRoom, fmt::format("reached size {}", schedule_.capacity), "capacity");
}

}  // namespace foata
