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

namespace {

std::vector<std::uint64_t> all_bins(const Histogram& histogram) {
  std::vector<std::uint64_t> counts{histogram.below};
  counts.insert(counts.end(), histogram.counts.begin(), histogram.counts.end());
  counts.push_back(histogram.above);
  return counts;
}

// Some bins start and end where the samples do. `fixed_bins` were fixed beforehand, so they are the
// tests to share the level between.
Finding judge_bins(std::vector<std::uint64_t> counts, std::vector<double> probabilities,
                   std::size_t fixed_bins, double level) {
  const std::size_t bins = counts.size();
  const std::uint64_t samples = std::reduce(counts.begin(), counts.end());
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
  const double share =
      static_cast<double>(counts.size()) / static_cast<double>(2 * std::max(bins, fixed_bins));
  return judge_frequencies(counts, probabilities, samples, level * share);
}

}  // namespace

Finding judge_histogram(const Histogram& histogram, const DiscreteLaw& law, double level) {
  std::vector<double> probabilities(histogram.counts.size() + 2);
  for (std::uint64_t k = 0; k < law.probabilities.size(); ++k) {
    const std::uint64_t value = law.first + k;
    const std::uint64_t bin =
        value < histogram.first ? 0 : 1 + (value - histogram.first) / histogram.width;
    probabilities[std::min<std::uint64_t>(bin, probabilities.size() - 1)] += law.probabilities[k];
  }
  return judge_bins(all_bins(histogram), std::move(probabilities),
                    histogram.width == 1 ? law.probabilities.size() : 0, level);
}

Finding judge_histogram(const Summary& summary, const Cdf& cdf, double level) {
  const Histogram& histogram = summary.histogram;
  const ValueRange& range = summary.range;
  std::vector<std::uint64_t> counts = all_bins(histogram);
  counts.back() += summary.unfinished;
  std::vector<double> probabilities;
  double below = 0;
  for (std::size_t k = 0; k <= histogram.counts.size(); ++k) {
    const double edge = histogram.edges.empty()
                            ? range.value_of(histogram.first + k * histogram.width)
                            : histogram.edges[k];
    // The last value that the statistic can take before the edge.
    const double before = range.is_real
                              ? std::nextafter(edge, -INFINITY)
                              : (std::ceil(edge * range.divisor - 1e-6) - 1) / range.divisor;
    const double up_to = before < range.value_of(range.least)
                             ? 0
                             : cdf(std::min(before, range.value_of(range.greatest)));
    probabilities.push_back(std::max(up_to - below, 0.0));
    below += probabilities.back();
  }
  probabilities.push_back(std::max(1 - below, 0.0));
  return judge_bins(std::move(counts), std::move(probabilities), kMostBins, level);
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
