#include "host/theory/lists/move_to_front.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/requests.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/numerics.hpp"

namespace foata::lists {
namespace {

// exp(-kDecay) is lost in rounding.
constexpr double kDecay = 42;

// The mean of (1 - p)^t over t = first..first + count - 1, for 0 < p.
double mean_survival(double p, double first, double count) {
  if (p >= 1) return first == 0 ? 1 / count : 0;
  const double rate = -std::log1p(-p);
  const double at_first = std::exp(-rate * first);
  if (count == 1 || at_first == 0) return at_first;
  return at_first * (-std::expm1(-rate * count) / (count * p));
}

}  // namespace

std::vector<double> move_to_front_law(std::span<const double> weights) {
  const std::vector<double> p = request_probabilities(weights);
  return law_of_orders(weights, [&](std::span<const std::uint32_t> front) {
    double probability = 1;
    double tail = 0;
    for (std::size_t k = front.size(); k-- > 0;) {
      tail += p[front[k]];
      probability *= p[front[k]] / tail;
    }
    return probability;
  });
}

// p q / (p + q) is the integral over t > 0 of p exp(-p t) q exp(-q t), and under the integral the
// sum over pairs is a running sum. In log t the trapezoid rule errs by about exp(-pi^2 / spacing).
double move_to_front_cost(std::span<const double> weights) {
  constexpr double kSpacing = 0.1875;
  const std::vector<double> p = positive_probabilities(weights);
  // Items rarer than exp(-kDecay) / n^2 add less than a rounding between them.
  const double log_rarest =
      std::max(std::log(p.back()), -kDecay - 2 * std::log(static_cast<double>(p.size())));
  const double span = std::log(kDecay) - log_rarest + kDecay;
  Wide integral = 0;
  for (int node = 0; node * kSpacing < span; ++node) {
    const double t = std::exp(node * kSpacing - kDecay);
    Wide rarer = 0;
    Wide pairs = 0;
    for (std::size_t item = p.size(); item-- > 0 && p[item] * t < kDecay;) {
      const double density = p[item] * std::exp(-p[item] * t);
      pairs += density * rarer;
      rarer += density;
    }
    integral += pairs * t * kSpacing;
  }
  return static_cast<double>(1 + 2 * integral);
}

double move_to_front_mean_cost(std::span<const double> weights,
                               std::span<const std::uint32_t> start, std::uint64_t burn_in,
                               std::uint64_t steps) {
  const std::vector<double> p = request_probabilities(weights);
  require_order_of(p.size(), start);
  markov::require_steps_after_burn_in(burn_in, steps);
  const auto first = static_cast<double>(burn_in);
  const auto count = static_cast<double>(steps - burn_in);
  Wide cost = 1;
  for (std::size_t position = 1; position < start.size(); ++position) {
    const double behind = p[start[position]];
    if (behind == 0) continue;
    // A pair adds `behind` until one of the two is requested, and its stationary share after.
    double pair_costs = 0;
    for (const std::uint32_t item : start.first(position)) {
      const double either = p[item] + behind;
      const double untouched = mean_survival(either, first, count);
      pair_costs += untouched + (1 - untouched) * 2 * p[item] / either;
    }
    cost += behind * pair_costs;
  }
  return static_cast<double>(cost);
}

}  // namespace foata::lists
