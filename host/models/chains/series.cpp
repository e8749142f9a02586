#include "host/models/chains/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "host/models/series_means.hpp"

namespace foata {
namespace {

// Groups differ in size by one trajectory, or are empty. Weighted by size, the squared deviations
// of their means estimate the variance of one trajectory's without bias.
void append_visits(Series& series, std::span<const Uint128> visits, std::span<const Wide> steps) {
  Wide all_visits = 0;
  Wide all_steps = 0;
  for (std::size_t group = 0; group < visits.size(); ++group) {
    all_visits += static_cast<Wide>(visits[group]);
    all_steps += steps[group];
  }
  const Wide mean = all_visits / all_steps;
  Wide spread = 0;
  Wide filled = 0;
  for (std::size_t group = 0; group < visits.size(); ++group) {
    if (steps[group] == 0) continue;
    spread += steps[group] * square(static_cast<Wide>(visits[group]) / steps[group] - mean);
    ++filled;
  }
  append_entry(series, mean, filled > 1 ? spread / ((filled - 1) * all_steps) : NAN);
}

class SeriesWriter {
 public:
  SeriesWriter(const TrajectoryOutline& outline, Result& result)
      : outline_(outline),
        cells_(outline.cells),
        result_(result),
        samples_(result.sampling ? result.sampling->samples : 0) {}

  void add_occupancy(std::vector<double> exact) {
    Series series =
        by_place("occupancy", fmt::format("Share of the times {} to {} spent in each {}",
                                          outline_.schedule.burn_in + 1, outline_.schedule.steps,
                                          outline_.places.noun));
    std::vector<Wide> steps(cells_.groups);
    for (uint32_t cell = 0; samples_ > 0 && cell < cells_.law(); ++cell) {
      steps[cell % cells_.groups] += static_cast<Wide>(result_.counts[cell]);
    }
    for (uint32_t cell = 0; samples_ > 0 && cell < cells_.law(); cell += cells_.groups) {
      append_visits(series, std::span(result_.counts).subspan(cell, cells_.groups), steps);
    }
    add(std::move(series), std::move(exact));
  }

  void add_law(std::vector<double> exact) {
    Series series = by_place("law", fmt::format("Probability of each {} at time {}",
                                                outline_.places.noun, outline_.schedule.steps));
    for (uint32_t place = 0; place < cells_.places; ++place) {
      append_cells(series, cells_.law() + place, 0);
    }
    add(std::move(series), std::move(exact));
  }

  void add_course(uint32_t mark, std::vector<double> exact) {
    const MarkInfo& info = outline_.marks[mark];
    Series series = by_time(info.statistic, info.course_title);
    for (uint32_t k = 0; k < series.points.size(); ++k) {
      append_cells(series, cells_.course(k, mark), 1);
    }
    add(std::move(series), std::move(exact));
  }

  void add_course_of_place(uint32_t place, const std::vector<markov::StateLaw>& laws) {
    const std::string& name = outline_.places.names[place];
    Series series =
        by_time("law_of_" + name, fmt::format("Probability of {} {}", outline_.places.noun, name));
    for (uint32_t k = 0; k < series.points.size(); ++k) {
      append_cells(series, cells_.law_at(k) + place, 0);
    }
    std::vector<double> exact(laws.size());
    for (std::size_t k = 0; k < laws.size(); ++k) exact[k] = laws[k][place];
    add(std::move(series), std::move(exact));
  }

  void note_omissions() {
    if (unknown_.empty()) return;
    result_.notes.push_back(fmt::format("No exact values are within {} for the series {}.",
                                        result_.sampling ? "quick reach" : "reach",
                                        fmt::join(unknown_, ", ")));
  }

 private:
  Series by_place(std::string name, std::string title) const {
    const Places& places = outline_.places;
    return {.name = std::move(name),
            .title = std::move(title),
            .axis = places.noun,
            .labels = {places.names.begin(), places.names.end()}};
  }

  Series by_time(const std::string& name, std::string title) const {
    const std::vector<uint64_t> times = observation_times(outline_.schedule);
    return {.name = name + "_in_time",
            .title = std::move(title),
            .axis = "time",
            .points = {times.begin(), times.end()}};
  }

  // The squares are that far beyond the sum; an indicator is its own square.
  void append_cells(Series& series, uint32_t cell, uint32_t to_squares) const {
    if (samples_ == 0) return;
    const std::span counts(result_.counts);
    append_mean(series, counts.subspan(cell, 1), counts.subspan(cell + to_squares, 1), samples_);
  }

  void add(Series series, std::vector<double> exact) {
    if (exact.empty()) unknown_.push_back(series.name);
    series.exact = std::move(exact);
    if (samples_ > 0 || !series.exact.empty()) result_.series.push_back(std::move(series));
  }

  const TrajectoryOutline& outline_;
  const TrajectoryCells& cells_;
  Result& result_;
  uint64_t samples_;
  std::vector<std::string> unknown_;
};

}  // namespace

void add_series(const TrajectoryOutline& outline, const Watch& watch, Curves exact,
                Result& result) {
  SeriesWriter writer(outline, result);
  if (watch.visits) writer.add_occupancy(std::move(exact.occupancy));
  if (watch.law) writer.add_law(std::move(exact.law));
  if (outline.schedule.observations > 0) {
    for (uint32_t mark = 0; mark < outline.marks.size(); ++mark) {
      if (watch.wants(mark)) writer.add_course(mark, exact.courses[outline.marks[mark].statistic]);
    }
    for (uint32_t place = 0; watch.law && place < outline.cells.followed; ++place) {
      writer.add_course_of_place(place, exact.laws);
    }
  }
  writer.note_omissions();
}

}  // namespace foata
