#include "host/driver/run.hpp"

#include "host/cpu/threaded_backend.hpp"
#include "host/driver/exact.hpp"
#include "host/driver/simulation.hpp"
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
// result on any back end.
void run_to_target(const Job& job, const TargetError& target, Simulation& simulation,
                   Result& result) {
  constexpr double kFirstLook = 1000;
  for (double look = kFirstLook; simulation.run_until(at_most(look, job.samples));) {
    summarise_statistics(job, simulation.tally(), result);
    const auto done = static_cast<double>(simulation.tally().samples);
    const double needed = samples_needed(target, result.statistics, job.ranges);
    if (needed <= done || simulation.tally().samples == job.samples) return;
    simulation.expect_end(at_most(needed, job.samples));
    look = std::min(1.02 * needed + 1, 16 * done);
  }
}

}  // namespace

Result run(const Request& request, const Control& control) {
  const Stopwatch clock;
  const Job job(request, Product::tallies, kDefaultSamples);
  Result result = job.setting.blank_result();

  uint64_t expected = job.samples;
  if (request.time_limit)
    expected = at_most(
        *request.time_limit / cpu_seconds_per_sample(job) * thread_count(job.execution.threads),
        expected);
  if (request.target_error) {
    expected =
        at_most(samples_foreseen(*request.target_error, result.statistics, request), expected);
  }
  Simulation simulation(job, control, job.execution.backend, job.samples, expected);
  if (request.time_limit) simulation.limit_time(*request.time_limit);
  if (simulation.run_checked(request.check)) {
    if (request.target_error) {
      run_to_target(job, *request.target_error, simulation, result);
    } else {
      simulation.run_until(job.samples);
    }
  }

  const Tally& tally = simulation.tally();
  summarise_statistics(job, tally, result);
  if (request.covariances) {
    std::vector<Summary> summaries;
    for (const StatisticResult& statistic : result.statistics)
      summaries.push_back(statistic.sampled.value());
    result.covariances = summarise_covariances(tally, job.layout, summaries);
  }
  result.counts.assign(tally.cells.begin() + job.layout.count_cell, tally.cells.end());
  result.counts.resize(job.experiment().count_cells().cells);
  result.sampling = simulation.sampling();
  job.experiment().complete(result);
  if (job.setting.estimator) job.setting.estimator->annotate(result);
  add_quick_grids(job.experiment().theory(), result);
  result.sampling->seconds = clock.seconds();
  return result;
}

}  // namespace foata
