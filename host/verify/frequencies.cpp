#include "host/verify/frequencies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/io/table.hpp"
#include "host/sweep/tails.hpp"
#include "host/verify/estimate.hpp"

namespace foata {

Finding judge_frequencies(std::span<const std::uint64_t> counts,
                          std::span<const double> probabilities, std::uint64_t samples,
                          double level) {
  if (samples < 2) return {.reason = "fewer than two samples"};
  const auto total = static_cast<double>(samples);
  const double each = level / static_cast<double>(counts.size());
  double least_p_value = 2;
  double largest_variance = 0;
  std::size_t worst = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const double p_value = binomial_p_value(counts[k], samples, probabilities[k]);
    if (p_value < least_p_value) worst = k;
    least_p_value = std::min(least_p_value, p_value);
    largest_variance = std::max(largest_variance, probabilities[k] * (1 - probabilities[k]));
  }
  const double deviations = normal_threshold(each) + normal_threshold(0.2);
  const double detectable =
      deviations * std::sqrt(largest_variance / total) + deviations * deviations / (2 * total);
  std::string reason = fmt::format("the worst of {} frequencies is {} against {:.7g}, p = {:.2g}",
                                   format_count(counts.size()), counts[worst],
                                   total * probabilities[worst], least_p_value);
  if (least_p_value < each) return {Verdict::fail, reason, detectable};
  return agreement(std::move(reason), detectable);
}

Finding judge_histogram(const Histogram& histogram, const DiscreteLaw& law, double level) {
  std::vector<std::uint64_t> counts{histogram.below};
  counts.insert(counts.end(), histogram.counts.begin(), histogram.counts.end());
  counts.push_back(histogram.above);
  const std::size_t bins = counts.size();
  std::vector<double> probabilities(bins);
  for (std::uint64_t k = 0; k < law.probabilities.size(); ++k) {
    const std::uint64_t value = law.first + k;
    const std::uint64_t bin =
        value < histogram.first ? 0 : 1 + (value - histogram.first) / histogram.width;
    probabilities[std::min<std::uint64_t>(bin, bins - 1)] += law.probabilities[k];
  }
  const std::uint64_t samples = std::reduce(counts.begin(), counts.end());
  // Unit bins start and end where the samples do. Those of the law's own range were fixed
  // beforehand, so they are the tests to share the level between.
  const auto fixed_bins =
      static_cast<double>(histogram.width == 1 ? std::max(bins, law.probabilities.size()) : bins);
  std::uint64_t count = 0;
  double probability = 0;
  for (std::size_t k = 0; k + 1 < bins; ++k) {
    count += counts[k];
    probability += probabilities[k];
    // Next to 1 a sum keeps too few digits of its complement; the single bins cover that tail.
    if (probability > 1 - 1e-6) break;
    counts.push_back(count);
    probabilities.push_back(probability);
  }
  return judge_frequencies(counts, probabilities, samples,
                           level * static_cast<double>(counts.size()) / (2 * fixed_bins));
}

Finding judge_series(const Result& result, const Series& series, double level) {
  const double each = level / static_cast<double>(series.mean.size());
  std::size_t tested = 0;
  double largest_value = 0;
  double largest_error = 0;
  double worst_share = -1;
  Finding worst{.reason = "no entry has both an exact value and enough events"};
  for (std::size_t k = 0; k < series.mean.size(); ++k) {
    const Estimate estimate = estimate_of(result, series, k);
    if (!estimate.exact || estimate.obstacle()) continue;
    ++tested;
    Finding finding = judge_against_exact(estimate, each);
    const double size = std::abs(*estimate.exact);
    largest_value = std::max(largest_value, size);
    largest_error = std::max(largest_error, finding.detectable.value() * size);
    const double share = std::abs(series.mean[k] - *estimate.exact) /
                         (estimate.margin(each) + Stated(*estimate.exact).rounding);
    if (share <= worst_share) continue;
    worst_share = share;
    worst = std::move(finding);
  }
  if (tested == 0) return worst;
  const Comparison& entry = worst.comparisons.front();
  Finding whole = agreement(
      fmt::format("the worst of {} means is {:.7g} ± {:.2g} against {:.7g}", tested,
                  entry.sampled.value(), entry.standard_error.value(), entry.exact.value()),
      largest_error / largest_value);
  if (worst.verdict == Verdict::fail) whole.verdict = Verdict::fail;
  whole.comparisons = worst.comparisons;
  return whole;
}

double grid_distance(const GridMass& one, const GridMass& other) {
  std::vector<double> corners(one.size);
  double distance = 0;
  for (std::size_t x = 0; x < one.size; ++x) {
    double in_column = 0;
    for (std::size_t y = 0; y < one.size; ++y) {
      in_column += one.mass[x * one.size + y] - other.mass[x * one.size + y];
      corners[y] += in_column;
      distance = std::max(distance, std::abs(corners[y]));
    }
  }
  return distance;
}

Finding judge_grid(const GridMass& sampled, const GridMass& expected, double n,
                   std::uint64_t samples, double level) {
  // McDiarmid's inequality at every corner.
  const auto corners = static_cast<double>(sampled.mass.size());
  const double margin =
      std::sqrt(std::log(2 * corners / level) / (2 * n * static_cast<double>(samples)));
  const double distance = grid_distance(sampled, expected);
  std::string reason = fmt::format("sampled grid within {:.2g} of the exact one", distance);
  if (distance > margin) return {Verdict::fail, reason, margin};
  return agreement(std::move(reason), margin);
}

}  // namespace foata
