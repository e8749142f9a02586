// Reading: from a run's sums over units to its estimates, their errors and their gains.
#include <algorithm>
#include <bit>
#include <cmath>

#include "host/sweep/tails.hpp"
#include "host/tally/unit_moments.hpp"
#include "host/variance/estimator.hpp"
#include "host/variance/regression.hpp"

namespace foata {
namespace {

// An estimate, with its error as a combination of the errors of the factors' means.
struct Linearised {
  long double value = 0;
  std::vector<std::pair<Factor, long double>> weights;
};

long double covariance(const UnitMoments& moments, const Linearised& one, const Linearised& other) {
  long double sum = 0;
  for (const auto& [x, x_weight] : one.weights) {
    for (const auto& [y, y_weight] : other.weights)
      sum += x_weight * y_weight * moments.covariance_of_means(x, y);
  }
  return sum;
}

// A difference of integers is tallied from an origin, and shown as the real that it is.
void remove_origin(uint64_t origin, Summary& summary) {
  const ValueRange range = summary.range;
  const auto value_of = [&](uint64_t word) {
    return static_cast<double>(static_cast<int64_t>(word - origin)) / range.divisor;
  };
  Histogram& histogram = summary.histogram;
  for (std::size_t k = 0; k <= max(histogram.counts.size(), std::size_t{1}); ++k) {
    histogram.edges.push_back(value_of(histogram.first + k * histogram.width) -
                              0.5 / range.divisor);
  }
  histogram.counts.resize(histogram.edges.size() - 1);
  // From the exact sum, since the rounded mean has spent its digits on the origin.
  Uint128 sum = 0;
  for (const char digit : summary.power_sums[0])
    sum = 10 * sum + static_cast<unsigned>(digit - '0');
  const Uint128 origins = Uint128{origin} * summary.count;
  const long double total = sum < origins ? -static_cast<long double>(origins - sum)
                                          : static_cast<long double>(sum - origins);
  if (summary.mean) summary.mean = static_cast<double>(total / summary.count / range.divisor);
  summary.min = std::bit_cast<uint64_t>(value_of(summary.min));
  summary.max = std::bit_cast<uint64_t>(value_of(summary.max));
  summary.range = ValueRange::of_reals(value_of(range.least), value_of(range.greatest));
  summary.range.can_be_unfinished = range.can_be_unfinished;
}

// Of the mean of as many independent samples.
std::optional<double> plain_variance(const StatisticResult& statistic) {
  const Summary& summary = statistic.sampled.value();
  if (!summary.variance) return {};
  return *summary.variance / static_cast<double>(summary.count);
}

}  // namespace

void Estimator::estimate(const Target& target, const UnitMoments& moments,
                         StatisticResult& statistic) const {
  // With unfinished samples, the mean of the others is a ratio of two means.
  const auto linearise = [&](const Quantity& quantity) -> Linearised {
    const auto& [words, finished, scale, origin, offset] = quantity;
    if (!finished) return {offset + scale * moments.mean(words, origin), {{words, scale}}};
    const long double share = moments.mean(*finished);
    const long double ratio = moments.mean(words) / share;
    return {offset + scale * (ratio - origin),
            {{words, scale / share}, {*finished, -scale * ratio / share}}};
  };
  Summary& summary = statistic.sampled.value();
  summary.standard_error.reset();
  if (moments.units_in_emptiest_stratum() < 2 || summary.count < 2) return;

  Linearised own = linearise(target.quantity.value());
  std::vector<Linearised> estimates;
  std::vector<long double> errors;
  for (const ControlVariate& control : target.controls) {
    const Linearised estimate = linearise(control.quantity);
    const long double error = estimate.value - control.exact_mean;
    if (control.coefficient) {
      own.value -= *control.coefficient * error;
      own.weights.emplace_back(control.quantity.words,
                               -*control.coefficient * control.quantity.scale);
    } else {
      estimates.push_back(estimate);
      errors.push_back(error);
    }
  }
  estimates.push_back(own);
  std::vector covariances(estimates.size(), std::vector<long double>(estimates.size()));
  for (std::size_t row = 0; row < estimates.size(); ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      covariances[row][column] = covariances[column][row] =
          covariance(moments, estimates[row], estimates[column]);
    }
  }
  // Units without a finished sample tell nothing of the spread.
  const uint64_t telling = min(moments.units(), summary.count);
  const variance::Controlled controlled =
      variance::apply_controls(std::move(covariances), std::move(errors),
                               static_cast<double>(telling) - static_cast<double>(shares_.size()));
  if (controlled.degrees_of_freedom < 1) return;

  summary.mean = static_cast<double>(own.value - controlled.correction);
  summary.standard_error = static_cast<double>(std::sqrt(controlled.variance));
  ReducedMean& reduced = statistic.reduced.value();
  reduced.degrees_of_freedom = controlled.degrees_of_freedom;
  auto fitted = controlled.coefficients.begin();
  for (const ControlVariate& control : target.controls) {
    reduced.coefficients.emplace_back(
        control.name, control.coefficient ? *control.coefficient : static_cast<double>(*fitted++));
  }
}

void Estimator::estimate(const Uint128* counts, Result& result) const {
  const UnitMoments moments(units_, counts, shares_);
  for (std::size_t c = 0; c < targets_.size(); ++c) {
    const Target& target = targets_[c];
    StatisticResult& statistic = result.statistics[c];
    Summary& summary = statistic.sampled.value();
    if (!target.operands.empty() && !summary.range.is_real) remove_origin(target.origin, summary);
    statistic.reduced = {
        .method = target.method, .is_aid = target.is_aid, .units = moments.units()};
    if (summary.range.heavy_tailed) continue;
    ReducedMean& reduced = statistic.reduced.value();
    if (target.quantity) {
      estimate(target, moments, statistic);
    } else if (summary.count > 0) {
      reduced.degrees_of_freedom = static_cast<double>(summary.count - 1);
    }
    if (const std::optional<double> error = summary.standard_error)
      reduced.margin = *error * student_threshold(kIntervalLevel, reduced.degrees_of_freedom);

    // Without common numbers, each setting would have had samples of its own.
    double plain = target.operands.empty() ? plain_variance(statistic).value_or(NAN) : 0;
    for (const std::size_t operand : target.operands)
      plain += plain_variance(result.statistics[operand]).value_or(NAN);
    if (std::isnan(plain)) continue;
    reduced.plain_standard_error = std::sqrt(plain);
    if (summary.standard_error && plain > 0)
      reduced.gain = plain / (*summary.standard_error * *summary.standard_error);
  }
}

void Estimator::annotate(Result& result) const {
  result.sampling.value().estimator = texts_;
  const auto lacks_error = [](const StatisticResult& statistic) {
    const Summary& summary = statistic.sampled.value();
    return !summary.range.heavy_tailed && summary.count > 0 && !summary.standard_error;
  };
  if (std::ranges::any_of(result.statistics, lacks_error)) {
    result.notes.emplace_back(
        "A mean without an error is the plain one: the estimator has too few independent units.");
  }
  // Strata of one word can only lower a variance, so errors that ignore them are on the safe side.
  if (units_.unit == 1) return;
  bool has_lost_errors = !result.series.empty();
  for (Series& series : result.series) std::ranges::fill(series.standard_error, NAN);
  for (StatisticResult& statistic : result.statistics) {
    for (Quantile& quantile : statistic.sampled.value().quantiles) {
      quantile.low = quantile.high = NAN;
      has_lost_errors = true;
    }
  }
  if (has_lost_errors) {
    result.notes.push_back("With " + options_.describe_design() +
                           " the samples are dependent, so series and quantiles get no errors.");
  }
}

}  // namespace foata
