#include "host/driver/run.hpp"

#include <algorithm>

#include "host/cpu/threaded_backend.hpp"
#include "host/driver/choose_backend.hpp"
#include "host/driver/exact.hpp"
#include "host/driver/tallying.hpp"
#include "host/driver/target_error.hpp"
#include "host/variance/estimator.hpp"

namespace foata {
namespace {

void summarise_statistics(const Job& job, const Tally& tally, Result& result) {
  for (std::size_t c = 0; c < result.statistics.size(); ++c) {
    result.statistics[c].sampled = summarise(tally, job.layout.columns[c], job.ranges[c]);
  }
  if (job.setting.estimator)
    job.setting.estimator->estimate(&tally.cells[job.layout.count_cell], result);
}

uint64_t at_most(double wanted, uint64_t limit) {
  return wanted < static_cast<double>(limit) ? static_cast<uint64_t>(wanted) : limit;
}

// The counts at which precision is judged follow from the tallies alone, so a seed gives the same
// result on any back end, and however often it is resumed. Returns whether the target was met.
bool run_to_target(const Request& request, Tallying& tallying, Result& result) {
  constexpr uint64_t kFirstLook = 1000;
  const Job& job = tallying.job();
  uint64_t& look = tallying.next_look();
  for (look = std::max({look, kFirstLook, request.check}); tallying.reach(look);) {
    summarise_statistics(job, tallying.tally(), result);
    const auto done = static_cast<double>(tallying.tally().samples);
    const double needed =
        samples_needed(request.target_error.value(), result.statistics, job.ranges);
    if (needed <= done) return true;
    if (tallying.tally().samples < look) break;
    tallying.expect(at_most(needed, tallying.share()));
    look = at_most(std::min(1.02 * needed + 1, 16 * done), ~uint64_t{0});
  }
  return false;
}

uint64_t expected_samples(const Request& request, const Tallying& tallying, const Result& blank) {
  const Job& job = tallying.job();
  uint64_t expected = tallying.share();
  if (request.time_limit) {
    const double in_time =
        *request.time_limit / cpu_seconds_per_sample(job) * thread_count(job.execution.threads);
    expected = at_most(static_cast<double>(tallying.tally().samples) + in_time, expected);
  }
  if (!request.target_error) return expected;
  return at_most(samples_foreseen(*request.target_error, blank.statistics, request), expected);
}

}  // namespace

Result run(const Request& request, const Control& control, std::string_view label) {
  const Stopwatch clock;
  Tallying tallying(request, control, label);
  const Job& job = tallying.job();
  Result result = job.setting.blank_result();
  tallying.expect(expected_samples(request, tallying, result));
  bool met_target = false;
  if (request.target_error) {
    met_target = run_to_target(request, tallying, result);
  } else {
    tallying.reach(tallying.share());
  }
  Sampling sampling = tallying.finish(met_target);

  const Tally& tally = tallying.tally();
  summarise_statistics(job, tally, result);
  if (request.covariances) {
    std::vector<Summary> summaries;
    for (const StatisticResult& statistic : result.statistics)
      summaries.push_back(statistic.sampled.value());
    result.covariances = summarise_covariances(tally, job.layout, summaries);
  }
  result.counts.assign(tally.cells.begin() + job.layout.count_cell, tally.cells.end());
  result.counts.resize(job.experiment().count_cells().cells);
  result.sampling = std::move(sampling);
  job.experiment().complete(result);
  if (job.setting.estimator) job.setting.estimator->annotate(result);
  add_quick_grids(job.experiment().theory(), result);
  result.sampling->seconds += clock.seconds();
  return result;
}

}  // namespace foata
