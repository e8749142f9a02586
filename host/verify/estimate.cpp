#include "host/verify/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "host/io/result_text.hpp"
#include "host/io/table.hpp"
#include "host/sweep/tails.hpp"

namespace foata {
namespace {

constexpr double kComputingError = 1e-9;
constexpr double kFewestEvents = 20;
// An error this many standard errors beyond the margin is seen nine times in ten.
constexpr double kDeviationsForPower = 1.2816;

template <class Named>
const Named& find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) throw std::logic_error(fmt::format("the result has no '{}'", name));
  return *found;
}

Estimate blank_estimate(const Result& result) {
  return {.setting = describe_setting(result.model, result.parameters),
          .samples = result.sampling.value().samples,
          .seed = result.sampling.value().seed};
}

double share_of(double error, double value) { return value == 0 ? error : error / std::abs(value); }

bool wants_below(Order order) { return order == Order::less || order == Order::at_most; }

// Needs a value.
std::string describe(const Estimate& estimate) {
  const double value = estimate.value.value();
  return fmt::format("{} ± {:.2g}",
                     format_number(value, digits_for(value, estimate.standard_error)),
                     estimate.standard_error);
}

// Such samples have no error to judge by, and need none: they have missed nothing.
bool all_equal_exact(const Estimate& estimate) {
  return estimate.samples >= 2 && !estimate.is_censored && !estimate.is_heavy_tailed &&
         estimate.standard_error == 0 && estimate.exact && estimate.value &&
         Stated(*estimate.exact).admits(*estimate.value);
}

Finding judge_samples(const Estimate& estimate, const Stated& claimed, double level) {
  const std::optional<std::string> obstacle = estimate.obstacle();
  if (obstacle && (estimate.samples < 2 || estimate.is_heavy_tailed)) return {.reason = *obstacle};
  if (estimate.is_constant || all_equal_exact(estimate)) {
    Finding finding = judge_number(estimate.value.value(), claimed);
    finding.reason = "no variance: " + finding.reason;
    if (estimate.standard_error > 0) return {Verdict::fail, "samples differ, with no variance"};
    return finding;
  }
  if (estimate.standard_error == 0 || estimate.is_censored) return {.reason = obstacle.value()};
  const double margin = estimate.margin(level) + claimed.rounding;
  const double detectable =
      share_of(margin + kDeviationsForPower * estimate.standard_error, claimed.value);
  if (obstacle) return {.reason = *obstacle, .detectable = detectable};

  const double error = estimate.value.value() - claimed.value;
  std::string reason = fmt::format("sampled {} against {:.9g}, z = {:+.1f}", describe(estimate),
                                   claimed.value, error / estimate.standard_error);
  if (std::abs(error) > margin) return {Verdict::fail, reason, detectable};
  if (estimate.exact && !claimed.admits(*estimate.exact)) {
    return {Verdict::inconclusive,
            fmt::format("the exact value is {:.12g}, not {:.12g}, but the samples cannot tell",
                        *estimate.exact, claimed.value),
            detectable};
  }
  return agreement(std::move(reason), detectable);
}

Finding judge_sampled_order(const Estimate& estimate, Order order, double bound, double level) {
  // At the bound itself, an event too rare to show in the mean would decide.
  if (all_equal_exact(estimate) && !Stated(bound).admits(estimate.value.value())) {
    return judge_order(estimate.value.value(), order, bound);
  }
  if (const auto obstacle = estimate.obstacle()) return {.reason = *obstacle};
  if (estimate.is_constant) return judge_order(estimate.value.value(), order, bound);
  const double room = (bound - estimate.value.value()) * (wants_below(order) ? 1 : -1);
  const double margin = estimate.margin(level);
  const Verdict verdict = std::abs(room) <= margin ? Verdict::inconclusive
                          : room > 0               ? Verdict::pass
                                                   : Verdict::fail;
  return {verdict,
          fmt::format("sampled {} against the bound {:.9g}{}", describe(estimate), bound,
                      verdict == Verdict::inconclusive ? ": too close to tell" : ""),
          share_of(margin + kDeviationsForPower * estimate.standard_error, bound)};
}

}  // namespace

Stated::Stated(double computed) : value(computed), rounding(kComputingError * std::abs(computed)) {}

Stated::Stated(const char* printed) : value(evaluate(printed).value()) {
  std::string half_unit = printed;
  const std::size_t end = std::min(half_unit.find_first_of("eE"), half_unit.size());
  std::replace_if(
      half_unit.begin(), half_unit.begin() + static_cast<std::ptrdiff_t>(end),
      [](char c) { return c >= '1' && c <= '9'; }, '0');
  half_unit.insert(end, half_unit.find('.') == std::string::npos ? ".5" : "5");
  rounding = std::abs(evaluate(half_unit).value()) * (1 + kComputingError);
}

Stated within(double value, double allowance) {
  Stated stated(value);
  stated.rounding = allowance;
  return stated;
}

bool Stated::admits(double other) const { return std::abs(other - value) <= rounding; }

std::optional<std::string> Estimate::obstacle() const {
  if (samples < 2) return "fewer than two samples, so the error is undefined";
  if (is_heavy_tailed) return "the tail is too heavy for a standard error";
  if (is_censored) return "some samples did not finish";
  if (is_constant || (events >= kFewestEvents && standard_error > 0)) return std::nullopt;
  return fmt::format("too few events in {} samples", format_count(samples));
}

// Wilson's score interval for a count of `events`, on its long side, with Student's threshold.
// Skewness^2 <= kurtosis, so no law with that many events gives a more lopsided mean.
double Estimate::margin(double level) const {
  if (is_constant) return 0;
  const double threshold = student_threshold(level, static_cast<double>(samples - 1));
  const double lean = threshold / (2 * std::sqrt(std::max(events, 1.0)));
  return standard_error * threshold * (lean + std::hypot(1, lean));
}

Comparison Estimate::comparison(std::optional<double> claimed, double level) const {
  return {.setting = setting,
          .claimed = claimed,
          .exact = exact,
          .sampled = value,
          .standard_error = samples < 2 ? std::nullopt : std::optional(standard_error),
          .margin = obstacle() ? std::nullopt : std::optional(margin(level)),
          .samples = samples,
          .seed = seed};
}

std::optional<double> exact_value(const std::optional<Moments>& moments, Moment moment) {
  if (!moments) return std::nullopt;
  return moment == Moment::mean ? moments->mean : moments->variance;
}

Estimate estimate_of(const Result& result, std::string_view statistic, Moment moment) {
  const StatisticResult& found = find_named(result.statistics, statistic);
  const Summary& summary = found.sampled.value();
  const std::optional<double> exact_variance = exact_value(found.exact, Moment::variance);
  Estimate estimate = blank_estimate(result);
  estimate.value = moment == Moment::mean ? summary.mean : summary.variance;
  estimate.exact = exact_value(found.exact, moment);
  estimate.is_constant = exact_variance == 0;
  estimate.is_censored = summary.unfinished > 0;
  estimate.is_heavy_tailed = summary.range.heavy_tailed;
  if (!summary.variance || estimate.is_heavy_tailed) return estimate;

  // Samples that missed a rare, large value understate the variance.
  const double variance = std::max(*summary.variance, exact_variance.value_or(0));
  const auto count = static_cast<double>(summary.count);
  const double kurtosis = summary.excess_kurtosis.value_or(0) + 3;
  if (*summary.variance > variance / 4) estimate.events = count / kurtosis;
  if (moment == Moment::mean) {
    estimate.standard_error = std::sqrt(variance / count);
  } else {
    // Squares have longer tails than the values, and at kurtosis 1 the first-order error vanishes.
    estimate.standard_error = variance * std::sqrt(std::max(kurtosis - 1, 0.5) / (count - 1));
    estimate.events /= 10;
  }
  return estimate;
}

const Summary& summary_of(const Result& result, std::string_view statistic) {
  return find_named(result.statistics, statistic).sampled.value();
}

const Series& series_of(const Result& result, std::string_view name) {
  return find_named(result.series, name);
}

Estimate estimate_of(const Result& result, const Series& series, std::size_t entry) {
  constexpr double kAssumedKurtosis = 9;  // that of an exponential law
  Estimate estimate = blank_estimate(result);
  const double mean = series.mean.at(entry);
  const double error = series.standard_error.at(entry);
  estimate.value = mean;
  if (!series.exact.empty() && !std::isnan(series.exact[entry]))
    estimate.exact = series.exact[entry];
  if (!(error > 0)) return estimate;
  // A series keeps no kurtosis; rare events show as a mean few errors from 0, or just under 1.
  const double to_edge = (mean < 1 ? std::min(mean, 1 - mean) : mean) / error;
  estimate.standard_error = error;
  estimate.events =
      std::min(to_edge * to_edge, static_cast<double>(estimate.samples) / kAssumedKurtosis);
  return estimate;
}

Finding judge_value(const Estimate& estimate, const Stated& claimed, double level) {
  Finding finding = judge_samples(estimate, claimed, level);
  finding.comparisons = {estimate.comparison(claimed.value, level)};
  return finding;
}

Finding judge_against_exact(const Estimate& estimate, double level) {
  if (!estimate.exact) return {.reason = "no exact value is known for " + estimate.setting};
  return judge_value(estimate, *estimate.exact, level);
}

Finding judge_order(const Estimate& estimate, Order order, double bound, double level) {
  Finding finding = judge_sampled_order(estimate, order, bound, level);
  finding.comparisons = {estimate.comparison(bound, level)};
  return finding;
}

Finding judge_number(double computed, const Stated& claimed) {
  return {claimed.admits(computed) ? Verdict::pass : Verdict::fail,
          fmt::format("{:.10g} against {:.10g}", computed, claimed.value),
          share_of(claimed.rounding, claimed.value),
          {{.claimed = claimed.value, .exact = computed}}};
}

Finding judge_order(double computed, Order order, double bound) {
  const bool holds = Stated(bound).admits(computed)
                         ? order == Order::at_most || order == Order::at_least
                         : (wants_below(order) ? computed < bound : computed > bound);
  return {holds ? Verdict::pass : Verdict::fail,
          fmt::format("{:.7g} against the bound {:.7g}", computed, bound),
          kComputingError,
          {{.claimed = bound, .exact = computed}}};
}

}  // namespace foata
