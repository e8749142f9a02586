#include "host/theory/lists/transposition.hpp"

#include <algorithm>
#include <bit>

#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/requests.hpp"
#include "host/theory/markov/matrix.hpp"
#include "host/theory/size_limit.hpp"

namespace foata::lists {
namespace {

// factors[k][i] stands for p(i)^(n - k), with p decreasing. Rescaled by place and by item, it is 1
// for i = k and at most 1 elsewhere: the best order weighs 1, where the raw powers would underflow.
markov::Matrix place_factors(const std::vector<double>& p) {
  markov::Matrix factors(p.size(), p.size());
  for (std::size_t i = 0; i < p.size(); ++i) {
    factors[i][i] = 1;
    for (std::size_t k = i; k-- > 0;) factors[k][i] = factors[k + 1][i] * (p[i] / p[k]);
    for (std::size_t k = i + 1; k < p.size(); ++k) {
      factors[k][i] = factors[k - 1][i] * (p[k - 1] / p[i]);
    }
  }
  return factors;
}

}  // namespace

std::vector<double> transposition_law(std::span<const double> weights) {
  require_few_items(weights.size());
  const markov::Matrix factors = place_factors(positive_probabilities(weights));
  const Order best = best_order(weights);
  std::vector<std::size_t> best_place(best.size());
  for (std::size_t k = 0; k < best.size(); ++k) best_place[best[k]] = k;
  return law_of_orders(weights, [&](std::span<const std::uint32_t> front) {
    double weight = 1;
    for (std::size_t k = 0; k < front.size(); ++k) weight *= factors[k][best_place[front[k]]];
    return weight;
  });
}

double transposition_cost(std::span<const double> weights) {
  const std::vector<double> p = positive_probabilities(weights);
  require_n_at_most(p.size(), kMostItemsForSubsets, "stationary cost of transposition",
                    "a simulation");
  const markov::Matrix factors = place_factors(p);
  // Over the arrangements of a subset at the front: their weights, and their costs so weighted.
  struct Sums {
    double weight = 0;
    double cost = 0;
  };
  std::vector<Sums> sums(std::size_t{1} << p.size());
  sums.front().weight = 1;
  for (std::size_t subset = 1; subset < sums.size(); ++subset) {
    const int place = std::popcount(subset);
    const std::span<const double> factor = factors[static_cast<std::size_t>(place - 1)];
    Sums total;
    for (std::size_t untried = subset; untried != 0; untried &= untried - 1) {
      const auto last = static_cast<std::size_t>(std::countr_zero(untried));
      const Sums& ahead = sums[subset ^ (std::size_t{1} << last)];
      total.weight += factor[last] * ahead.weight;
      total.cost += factor[last] * (ahead.cost + place * p[last] * ahead.weight);
    }
    sums[subset] = total;
  }
  return sums.back().cost / sums.back().weight;
}

}  // namespace foata::lists
