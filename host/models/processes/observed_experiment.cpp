#include "host/models/processes/observed_experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/models/chains/schedule.hpp"
#include "host/models/series_means.hpp"
#include "host/plot/state_panel.hpp"

namespace foata {
namespace {

// The power of two that takes the bound to just below Courses::kRealOrigin.
std::int16_t exponent_for(double bound) {
  constexpr int kMost = 1022;
  return static_cast<std::int16_t>(std::min(50 - std::ilogb(bound), kMost));
}

}  // namespace

std::vector<ParameterInfo> process_parameters(std::vector<ParameterInfo> own) {
  own.push_back(observe_parameter());
  own.push_back({.name = "path",
                 .help = "`sample` writes the state at time 0 and at this many evenly spread "
                         "times, not only the last",
                 .kind = ParameterInfo::Count{1, kMaxObservations}});
  return own;
}

Measure passage_measure(std::string statistic, std::string course_title, double horizon) {
  ValueRange range = ValueRange::of_reals(0, horizon);
  range.can_be_unfinished = true;
  range.heavy_tailed = true;
  return {std::move(statistic), std::move(course_title), range, 0, true};
}

std::vector<double> evenly_spread_times(const Parameters& parameters, double horizon) {
  const std::string_view option = observation_option(parameters);
  std::vector<double> times(parameters.has(option) ? parameters.count(option) : 0);
  for (std::size_t k = 0; k < times.size(); ++k) {
    times[k] = horizon * (static_cast<double>(k + 1) / static_cast<double>(times.size()));
  }
  return times;
}

ObservedExperiment::ObservedExperiment(const Parameters& parameters, std::vector<double> times)
    : times_(std::move(times)),
      is_observed_(parameters.has("observe")),
      has_path_(parameters.has("path")) {}

void ObservedExperiment::describe(std::vector<Measure> measures, Clock clock) {
  measures_ = std::move(measures);
  clock_ = std::move(clock);
  for (const Measure& measure : measures_) {
    const uint32_t number = courses_.statistics++;
    courses_.passages |= uint32_t{measure.is_passage} << number;
    if (measure.bound == 0) continue;
    courses_.reals |= 1U << number;
    courses_.exponents.at(number) = exponent_for(measure.bound);
  }
}

ValueRange ObservedExperiment::range_of(std::string_view statistic) const {
  if (has_path_) throw BadInput("--path belongs to sample, without --stats; run takes --observe");
  return std::ranges::find(measures_, statistic, &Measure::statistic)->range;
}

ObjectFormat ObservedExperiment::object_format() const {
  ObjectFormat format = state_format();
  if (!format.to_panel && !format.to_text) format.to_panel = plot::state_panel;
  if (!has_path_) return format;
  format.words *= times_.size() + 1;
  format.is_path = true;
  format.times = points();
  format.times.insert(format.times.begin(), 0);
  format.time_axis = clock_.axis;
  return format;
}

CountCells ObservedExperiment::count_cells() const {
  return {is_observed_ ? courses_.first_cell(low(times_.size()), 0) : 0, ~0U};
}

std::vector<int> ObservedExperiment::columns_for(const Demand& demand) const {
  std::vector<int> columns(measures_.size());
  std::ranges::transform(measures_, columns.begin(), [&](const Measure& measure) {
    return demand.column_of(measure.statistic);
  });
  return columns;
}

ProcessWatch ObservedExperiment::watch_for(const Demand& demand) const {
  ProcessWatch watch{.state_words = demand.objects ? low(state_format().words) : 0,
                     .path = demand.objects && has_path_,
                     .courses = courses_};
  for (uint32_t m = 0; m < measures_.size(); ++m) {
    watch.wanted |= uint32_t{demand.column_of(measures_[m].statistic) >= 0} << m;
  }
  if (is_observed_) watch.courses.followed = watch.wanted;
  return watch;
}

std::vector<double> ObservedExperiment::points() const {
  return at_each(times_, [this](double time) { return time * clock_.unit; });
}

Series ObservedExperiment::course_of(uint32_t measure, Result& result) const {
  const Measure& info = measures_[measure];
  Series series{.name = info.statistic + "_in_time",
                .title = info.course_title,
                .axis = clock_.axis,
                .points = points(),
                .exact = theory().course(info.statistic, times_)};
  if (!result.sampling) return series;

  const uint64_t samples = result.sampling->samples;
  const Coding coding =
      info.bound == 0 ? Coding{.divisor = info.range.divisor}
                      : Coding{Courses::kRealOrigin, std::ldexp(1, courses_.exponents.at(measure))};
  bool lacks_values = false;
  bool passes_bound = false;
  for (uint32_t k = 0; k < times_.size(); ++k) {
    const auto cells = std::span(result.counts).subspan(courses_.first_cell(k, measure));
    if (info.is_passage) {
      append_mean(series, cells.first(1), cells.first(1), samples);
      continue;
    }
    const auto valued = static_cast<uint64_t>(cells[Courses::kValued]);
    lacks_values |= valued < samples;
    passes_bound |= cells[Courses::kPastBound] > 0;
    append_mean(series, cells.subspan(Courses::kSum, 2), cells.subspan(Courses::kSquares, 4),
                cells[Courses::kPastBound] > 0 ? 0 : valued, coding);
  }
  if (lacks_values) {
    result.notes.push_back(fmt::format(
        "At each time, {} is over the trajectories that have a value then.", series.name));
  }
  if (passes_bound) {
    result.notes.push_back(
        fmt::format("{} is undefined where a value was larger than {}.", series.name, info.bound));
  }
  return series;
}

void ObservedExperiment::complete(Result& result) const {
  if (!is_observed_) return;
  for (const StatisticResult& statistic : result.statistics) {
    const auto measure = std::ranges::find(measures_, statistic.name, &Measure::statistic);
    Series series = course_of(static_cast<uint32_t>(measure - measures_.begin()), result);
    if (!series.mean.empty() || !series.exact.empty()) result.series.push_back(std::move(series));
  }
}

}  // namespace foata
