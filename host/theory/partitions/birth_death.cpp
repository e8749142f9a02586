#include "host/theory/partitions/birth_death.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace foata {
namespace {

using Complex = std::complex<double>;

Complex log_of_one_plus(Complex z) {
  return {std::log1p(2 * z.real() + std::norm(z)) / 2, std::atan2(z.imag(), 1 + z.real())};
}

Complex one_minus_exp(Complex z) {
  const double less_one = std::expm1(z.real());
  const Complex half_turn = std::polar(1.0, z.imag() / 2);
  return -less_one - Complex(0, 2 * half_turn.imag()) * half_turn * (1 + less_one);
}

// 1 - E exp(-lambda T) for the lifetime T from size n. The first-step equations are solved by the
// transform of (t / (1 + t))^n (1 + t)^-a, over its value at n = 0. The trapezoid rule in log t
// takes both along the ray that halves the argument of lambda, where neither factor oscillates
// much.
Complex transform_of_survival(double n, double a, Complex lambda) {
  const double least = 1e-13 * std::min(1 / std::abs(lambda), n);
  const auto points = static_cast<int>(std::log(120 / (std::abs(lambda) * least)) / 0.18);
  Complex surviving = 0;
  Complex all = 0;
  for (int k = 0; k <= points; ++k) {
    const Complex t = std::polar(least * std::exp(0.18 * k), -std::arg(lambda) / 2);
    const Complex mass = t * std::exp(-lambda * t - a * log_of_one_plus(t));
    surviving += mass * one_minus_exp(-n * log_of_one_plus(1.0 / t));
    all += mass;
  }
  return surviving / all;
}

// The mean size grows by the weight for as long as the block is alive.
struct Growth {
  double alive = 0;
  double mean = 0;
  double time_alive = 0;  // on average
  double area = 0;        // the integral of the mean size
};

// By Talbot's contour, with the nodes of Abate and Valko (2004). The last three weigh nothing.
Growth inverted_growth(double n, double a, double u) {
  constexpr int kNodes = 18;
  const double radius = 0.4 * kNodes / u;
  Growth sum;
  for (int k = 0; k < kNodes - 3; ++k) {
    const double angle = k * std::numbers::pi / kNodes;
    const double across = k == 0 ? 1 : angle / std::tan(angle);
    const Complex slope = k == 0 ? 0.5 : Complex(1, angle + (across - 1) * across / angle);
    const Complex lambda = radius * Complex(across, angle);
    const Complex node = radius / kNodes * slope * std::exp(u * lambda);
    const Complex alive = transform_of_survival(n, a, lambda) / lambda;
    const Complex mean = (n + a * alive) / lambda;
    sum.alive += (node * alive).real();
    sum.mean += (node * mean).real();
    sum.time_alive += (node * alive / lambda).real();
    sum.area += (node * mean / lambda).real();
  }
  sum.alive = std::clamp(sum.alive, 0.0, 1.0);
  sum.mean = std::max(sum.mean, 0.0);
  return sum;
}

// `alive` is for a negative weight only.
Growth growth_of(double n, double a, double u) {
  if (n == 0 && a <= 0) return {};
  // So early that dying out is less likely than the inversion's error.
  const bool is_safe = u < 1e-12 || n > 40 * (1 + u);
  if (a >= 0 || is_safe) return {1, n + a * u, u, n * u + a * u * u / 2};
  return inverted_growth(n, a, std::min(u, 1e30));
}

}  // namespace

Moments BirthDeathLaw::size(double u) const {
  const Growth growth = growth_of(start, weight, u);
  const double drift = weight * growth.time_alive;
  const double variance = 2 * (1 + weight) * growth.area + drift * (1 - 2 * start - drift);
  return {growth.mean, std::max(0.0, variance)};
}

double BirthDeathLaw::empty(double u) const {
  if (weight < 0) return 1 - growth_of(start, weight, u).alive;
  const double founders_gone = start == 0 ? 1 : std::exp(-start * std::log1p(1 / u));
  return founders_gone * std::exp(-weight * std::log1p(u));
}

double BirthDeathLaw::mean_events(double u) const {
  const Growth growth = growth_of(start, weight, u);
  return 2 * growth.area + weight * growth.time_alive;
}

double BirthDeathLaw::lifetime_cdf(double u) const { return weight > 0 || u < 0 ? 0 : empty(u); }

}  // namespace foata
