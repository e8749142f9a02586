#include "host/theory/permutations/record_biased_limits.hpp"

#include <algorithm>
#include <functional>

#include "host/theory/cumulants.hpp"
#include "host/theory/grid.hpp"

namespace foata::record_biased {
namespace {

// Takes x, and the chance of a record at position x n.
using PositionFunction = std::function<Wide(Wide, const Trial&)>;

// The closed forms cancel at large lambda, whereas the integrands are positive.
double integral_over_positions(Wide lambda, const PositionFunction& integrand) {
  const Wide negligible_start = 1e-18L * (lambda > 0 && lambda < 1 ? lambda : 1);
  return static_cast<double>(smooth_integral(negligible_start, 1, [&](Wide x) {
    return integrand(x, {lambda / (lambda + x), x / (lambda + x)});
  }));
}

}  // namespace

double permuton_cdf(double x, double y, double lambda) {
  return std::min(x, y * ((lambda + x) / (lambda + 1)));
}

double permuton_curve(double x, double lambda) {
  return lambda == 0 ? 1 : x * (lambda + 1) / (lambda + x);
}

GridMass permuton_grid(double lambda, std::uint32_t size) {
  return grid_from_cdf(size, [lambda](double x, double y) { return permuton_cdf(x, y, lambda); });
}

double mass_on_curve(double lambda) {
  return integral_over_positions(lambda, [](Wide, const Trial& record) { return record.success; });
}

double mass_below_curve(double lambda) {
  return integral_over_positions(lambda, [](Wide, const Trial& record) { return record.failure; });
}

Moments records_limit(double lambda) {
  const auto variance = [](Wide, const Trial& record) { return record.success * record.failure; };
  return {mass_on_curve(lambda), integral_over_positions(lambda, variance)};
}

Moments descents_limit(double lambda) {
  const Wide scale = lambda + 1.0L;
  return rounded_moments(1 / (2 * scale),
                         (6 * square(lambda) + 4.0L * lambda + 1) / (12 * cube(scale)));
}

// The entry of the code at position x n is 0 or uniform on [0, x n].
Moments inversions_limit(double lambda) {
  const auto mean = [](Wide x, const Trial& record) { return record.failure * x / 2; };
  const auto variance = [](Wide x, const Trial& record) {
    return record.failure * square(x) * (1 + 3 * record.success) / 12;
  };
  return {integral_over_positions(lambda, mean), integral_over_positions(lambda, variance)};
}

// New minima are too rare to count, so the test MIN plays no part.
double mispredictions_limit(double lambda, MinMaxSearch search, Predictor predictor) {
  return integral_over_positions(lambda, [=](Wide, const Trial& record) {
    const auto [success, failure] = record;
    if (search == MinMaxSearch::kNaive) return steady_miss_rate(success * failure, predictor);
    const Wide descent = failure * (1 + success) / 2;
    const Wide either_record = success * (1 + failure);
    return (steady_miss_rate(descent * (1 - descent), predictor) +
            steady_miss_rate(either_record * square(failure), predictor)) /
           2;
  });
}

double crossover_lambda(Predictor predictor) {
  return static_cast<double>(find_root(0, 1, [predictor](Wide point) {
    const auto lambda = static_cast<double>(point);
    return mispredictions_limit(lambda, MinMaxSearch::kPairs, predictor) -
           mispredictions_limit(lambda, MinMaxSearch::kNaive, predictor);
  }));
}

}  // namespace foata::record_biased
