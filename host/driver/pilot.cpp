#include "host/driver/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/driver/job.hpp"

namespace foata {
namespace {

constexpr uint64_t kPilotSeed = 0x70696C6F74;
constexpr double kUsualSeconds = 0.01;
constexpr double kMostSeconds = 1;
constexpr double kFewestSamples = 8;
constexpr double kMostSamples = 256;
constexpr double kLargestShare = 0.125;

using Names = std::vector<std::string>;

// The statistics come first.
Demand demand_for(const Experiment& experiment, const Names& statistics) {
  Demand demand{.statistics = statistics, .few_samples = true};
  add_operands(experiment, demand.statistics);
  return demand;
}

std::optional<Moments> generous_moments(std::span<const uint64_t> values, const ValueRange& range) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const uint64_t reported : values) {
    const double value = range.value_of(reported);
    if (!std::isfinite(value)) continue;
    const double change = value - mean;
    mean += change / ++count;
    squares += change * (value - mean);
  }
  if (count < 2) return std::nullopt;
  return Moments{mean, 4 * squares / (count - 1)};
}

void measure_together(const Experiment& experiment, const Names& statistics, uint64_t samples,
                      uint32_t threads, TypicalValues& moments) {
  const Demand demand = demand_for(experiment, statistics);
  const TallyLayout layout(std::vector<Column>(demand.statistics.size()), false,
                           experiment.count_cells().cells);
  const auto backend =
      make_cpu_backend(experiment.plan(demand),
                       {.seed = kPilotSeed, .samples = samples, .layout = &layout, .values = true},
                       {.threads = threads});
  Unwatched watcher;
  backend->start({0, samples});
  const uint64_t* values = nullptr;
  try {
    values = backend->finish(watcher).value().values;
  } catch (const Fault&) {
    return;  // the run names any sample of its own that fails
  }
  for (std::size_t c = 0; c < statistics.size(); ++c) {
    moments[statistics[c]] =
        generous_moments({values + c * samples, samples}, experiment.range_of(statistics[c]));
  }
}

}  // namespace

TypicalValues pilot_moments(const Experiment& experiment, const Names& statistics, uint64_t served,
                            uint32_t threads) {
  if (served == 0) return {};
  const bool is_small_job = kFewestSamples > kLargestShare * static_cast<double>(served);
  // The number of samples follows from each statistic alone, so others cannot move its bins.
  std::map<uint64_t, Names> by_samples;
  for (const std::string& statistic : statistics) {
    const double seconds = experiment.plan(demand_for(experiment, {statistic})).cpu_seconds();
    if (kFewestSamples * seconds > (is_small_job ? kUsualSeconds : kMostSeconds)) continue;
    const double samples = std::clamp(kUsualSeconds / seconds, kFewestSamples, kMostSamples);
    by_samples[static_cast<uint64_t>(samples)].push_back(statistic);
  }
  TypicalValues moments;
  for (const auto& [samples, names] : by_samples) {
    measure_together(experiment, names, samples, threads, moments);
  }
  return moments;
}

}  // namespace foata
