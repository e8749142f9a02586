#include "host/driver/pilot.hpp"

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"

namespace foata {
namespace {

constexpr uint64_t kPilotSeed = 0x70696C6F74;
constexpr double kUsualSeconds = 0.01;
constexpr double kMostSeconds = 1;
constexpr double kFewestSamples = 8;
constexpr double kMostSamples = 256;

}  // namespace

std::optional<Moments> pilot_moments(const Experiment& experiment, const std::string& statistic) {
  Demand demand{.statistics = experiment.operands_of(statistic), .few_samples = true};
  demand.statistics.insert(demand.statistics.begin(), statistic);
  Plan plan = experiment.plan(demand);
  if (kFewestSamples * plan.cpu_seconds() > kMostSeconds) return std::nullopt;
  const auto samples = static_cast<uint64_t>(
      std::clamp(kUsualSeconds / plan.cpu_seconds(), kFewestSamples, kMostSamples));
  const TallyLayout layout(std::vector<Column>(demand.statistics.size()), false,
                           experiment.count_cells().cells);
  const auto backend = make_cpu_backend(
      std::move(plan), {.seed = kPilotSeed, .samples = samples, .layout = &layout, .values = true},
      {.threads = 1});
  Unwatched watcher;
  backend->start({0, samples});
  const uint64_t* values = nullptr;
  try {
    values = backend->finish(watcher).value().values;
  } catch (const Fault&) {
    return std::nullopt;  // the run names any sample of its own that fails
  }

  double count = 0;
  double mean = 0;
  double squares = 0;
  const ValueRange range = experiment.range_of(statistic);
  for (const uint64_t reported : std::span(values, samples)) {
    const double value = range.value_of(reported);
    if (!std::isfinite(value)) continue;
    const double change = value - mean;
    mean += change / ++count;
    squares += change * (value - mean);
  }
  if (count < 2) return std::nullopt;
  return Moments{mean, 4 * squares / (count - 1)};
}

}  // namespace foata
