#include "host/driver/target_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "foata/core/error.hpp"

namespace foata {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// If none does, the statistic has no error to make small, however long the run.
constexpr double kSamplesToWaitForOneToFinish = 1e4;

double samples_for(const TargetError& target, double mean, double variance) {
  if (variance == 0) return 0;
  const double deviations =
      std::sqrt(variance) / (target.size * (target.relative ? std::abs(mean) : 1));
  return deviations * deviations;
}

std::optional<double> exact_need(const TargetError& target, const StatisticResult& statistic) {
  if (!statistic.exact || !statistic.exact->variance) return std::nullopt;
  if (std::isinf(statistic.exact->variance.value_or(0))) return 0;  // it has no standard error
  return samples_for(target, statistic.exact->mean, *statistic.exact->variance);
}

// An estimator's variance has no exact value to lean on, so it must be known to about 10% itself.
double samples_for_units(const ReducedMean& reduced, const Summary& sampled) {
  constexpr double kFewestDegrees = 200;
  return static_cast<double>(sampled.count) * kFewestDegrees / reduced.degrees_of_freedom;
}

}  // namespace

double samples_foreseen(const TargetError& target, std::span<const StatisticResult> statistics,
                        const Request& request) {
  double most = 0;
  for (const StatisticResult& statistic : statistics) {
    const std::optional<double> need = exact_need(target, statistic);
    if (need > 0x1p64 && !request.samples && !request.time_limit) {
      throw BadInput(
          fmt::format("--target-error would take {:.2g} samples for {}; a run has at most 1.8e19",
                      need.value_or(0), statistic.name));
    }
    most = std::max(most, need.value_or(kInfinity));
  }
  return most;
}

double samples_needed(const TargetError& target, std::span<const StatisticResult> statistics,
                      std::span<const ValueRange> ranges) {
  double most = 0;
  for (std::size_t c = 0; c < statistics.size(); ++c) {
    const StatisticResult& statistic = statistics[c];
    const Summary& sampled = statistic.sampled.value();
    if (ranges[c].heavy_tailed || (statistic.reduced && statistic.reduced->is_aid)) continue;
    if (sampled.count == 0 && sampled.unfinished > 0) {
      most = std::max(most, kSamplesToWaitForOneToFinish);
      continue;
    }
    if (!sampled.mean || !sampled.variance || !sampled.standard_error) return kInfinity;
    const auto count = static_cast<double>(sampled.count);
    // The share of the variance that an estimator leaves.
    const double left = statistic.reduced && *sampled.variance > 0
                            ? std::pow(*sampled.standard_error, 2) * count / *sampled.variance
                            : 1;
    double need = samples_for(target, *sampled.mean, *sampled.variance * left);
    if (statistic.reduced) need = std::max(need, samples_for_units(*statistic.reduced, sampled));
    if (const auto exact = exact_need(target, statistic)) {
      need = std::max(need, *exact * left);
    } else if (sampled.excess_kurtosis) {
      need = std::max(need, 100 * (*sampled.excess_kurtosis + 2));
    } else if (!statistic.exact ||
               std::abs(statistic.exact->mean - *sampled.mean) > 1e-12 * std::abs(*sampled.mean)) {
      const ValueRange& range = ranges[c];
      const double size = std::abs(*sampled.mean);
      double reach = range.value_of(range.greatest) - range.value_of(range.least);
      if (std::isinf(reach)) reach = std::max(size, 1.0);
      const double step = range.is_real ? reach * 0x1p-20 : 1 / range.divisor;
      need = std::sqrt(samples_for(target, std::max(size, step), 3 * reach * reach));
    }
    most = std::max(most, need * (count + static_cast<double>(sampled.unfinished)) / count);
  }
  return most;
}

}  // namespace foata
