#include "host/theory/permutations/limits.hpp"

#include <cmath>

#include "host/theory/permutations/ewens_grid.hpp"
#include "host/theory/permutations/mallows_grid.hpp"
#include "host/theory/permutations/record_biased_limits.hpp"

namespace foata {
namespace {

using Family = LimitLaw::Family;

constexpr const char* kFixedTheta = "theta fixed";
constexpr const char* kLinearTheta = "theta = lambda n";
constexpr const char* kFixedQ = "q fixed";

LimitLaws with_spread(LimitLaws laws) {
  std::erase_if(laws, [](const LimitLaw& law) { return !std::isnormal(law.variance); });
  return laws;
}

// A theta of n or more is not usefully thought of as fixed.
LimitLaws by_theta(std::uint64_t n, double theta, const LimitLaw& fixed, const LimitLaw& linear) {
  return with_spread(theta < static_cast<double>(n) ? LimitLaws{fixed, linear} : LimitLaws{linear});
}

LimitLaw gaussian(const char* regime, double mean, double variance) {
  return {Family::gaussian, regime, mean, variance};
}

LimitLaw geometric(const char* regime, double odds) {
  return {Family::geometric, regime, 1 + 1 / odds, (1 + 1 / odds) / odds, odds};
}

// For a mean of order n^power and a variance of order n^(2 power - 1).
LimitLaw scaled_gaussian(const char* regime, const Moments& constants, double n, int power) {
  return gaussian(regime, constants.mean * std::pow(n, power),
                  constants.variance.value_or(0) * std::pow(n, 2 * power - 1));
}

LimitLaws in_both_regimes(Moments (*constants)(double), std::uint64_t n, double theta, int power) {
  const auto size = static_cast<double>(n);
  return by_theta(n, theta, scaled_gaussian(kFixedTheta, constants(0), size, power),
                  scaled_gaussian(kLinearTheta, constants(theta / size), size, power));
}

}  // namespace

namespace record_biased {

LimitLaws records_limit_laws(std::uint64_t n, double theta) {
  const auto size = static_cast<double>(n);
  const double mean = theta * std::log(size);
  return by_theta(n, theta, gaussian(kFixedTheta, mean, mean),
                  scaled_gaussian(kLinearTheta, records_limit(theta / size), size, 1));
}

LimitLaws descents_limit_laws(std::uint64_t n, double theta) {
  return in_both_regimes(descents_limit, n, theta, 1);
}

LimitLaws inversions_limit_laws(std::uint64_t n, double theta) {
  return in_both_regimes(inversions_limit, n, theta, 2);
}

LimitLaws first_limit_laws(std::uint64_t n, double theta) {
  const auto size = static_cast<double>(n);
  const double mean = size / (theta + 1);
  return by_theta(
      n, theta, {Family::beta, kFixedTheta, mean, mean * mean * (theta / (theta + 2)), theta, size},
      geometric(kLinearTheta, theta / size));
}

Permuton permuton(std::uint64_t n, double theta, std::uint32_t size) {
  constexpr int kCurveSteps = 100;
  const double lambda = theta / static_cast<double>(n);
  Permuton limit{kLinearTheta, "lambda", lambda, permuton_grid(lambda, size)};
  if (lambda == 0) return limit;
  limit.curve_formula = "y = x (lambda + 1) / (lambda + x)";
  limit.mass_on_curve = mass_on_curve(lambda);
  limit.mass_off_curve = mass_below_curve(lambda);
  // Even steps in ln(lambda + x) follow the bend, which is sharp for a small lambda.
  const double span = std::log1p(std::min(1 / lambda, 1e9));
  for (int step = 0; step <= kCurveSteps; ++step) {
    const double x = std::expm1(span * (step / double{kCurveSteps})) / std::expm1(span);
    limit.curve_x.push_back(x);
    limit.curve_y.push_back(permuton_curve(x, lambda));
  }
  return limit;
}

}  // namespace record_biased

namespace ewens {

LimitLaws fixed_points_limit_laws(std::uint64_t n, double theta) {
  const auto size = static_cast<double>(n);
  const double fixed = theta / (theta + size);
  const double moved = size / (theta + size);
  return by_theta(n, theta, {Family::poisson, kFixedTheta, theta, theta},
                  gaussian(kLinearTheta, size * fixed, size * fixed * moved * (1 + fixed)));
}

Permuton permuton(std::uint64_t n, double theta, std::uint32_t size) {
  const double lambda = theta / static_cast<double>(n);
  return {.regime = kLinearTheta,
          .parameter_name = "lambda",
          .parameter = lambda,
          .grid = permuton_grid(lambda, size),
          .curve_formula = "y = x",
          .curve_x = {0, 1},
          .curve_y = {0, 1},
          .mass_on_curve = lambda / (lambda + 1),
          .mass_off_curve = 1 / (lambda + 1)};
}

}  // namespace ewens

namespace mallows {

LimitLaws records_limit_laws(std::uint64_t n, double q) {
  if (q >= 1) return {};
  const double mean = static_cast<double>(n) * (1 - q);
  return with_spread({gaussian(kFixedQ, mean, mean * q)});
}

LimitLaws descents_limit_laws(std::uint64_t n, double q) {
  const auto size = static_cast<double>(n);
  const double sum = q + 1 / q;
  return with_spread(
      {gaussian(kFixedQ, size * (q / (1 + q)), size / (sum + 2) * ((sum - 1) / (sum + 1)))});
}

// Reversing a permutation turns q into 1 / q.
LimitLaws inversions_limit_laws(std::uint64_t n, double q) {
  const auto size = static_cast<double>(n);
  const double ratio = std::min(q, 1 / q);
  const double few = size * ratio / (1 - ratio);
  return with_spread(
      {gaussian(kFixedQ, q < 1 ? few : size * (size - 1) / 2 - few, few / (1 - ratio))});
}

LimitLaws first_limit_laws(std::uint64_t /*n*/, double q) {
  return q < 1 ? with_spread({geometric(kFixedQ, (1 - q) / q)}) : LimitLaws{};
}

Permuton permuton(std::uint64_t n, double q, std::uint32_t size) {
  const double beta = 0 - static_cast<double>(n) * std::log(q);
  return {"q = exp(-beta / n)", "beta", beta, permuton_grid(beta, size)};
}

}  // namespace mallows
}  // namespace foata
