#include "host/theory/lists/requests.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>

#include "foata/core/error.hpp"
#include "host/theory/numerics.hpp"

namespace foata::lists {

std::vector<double> zipf_weights(std::uint32_t n, double exponent) {
  if (n == 0) throw BadInput("a list needs at least one item");
  if (!std::isfinite(exponent)) throw BadInput("the Zipf exponent must be finite");
  const double heaviest_rank = exponent < 0 ? n : 1;
  std::vector<double> weights(n);
  for (std::uint32_t item = 0; item < n; ++item) {
    weights[item] = std::pow((item + 1) / heaviest_rank, -exponent);
  }
  return weights;
}

std::vector<double> request_probabilities(std::span<const double> weights) {
  Wide total = 0;
  for (std::size_t item = 0; item < weights.size(); ++item) {
    if (!std::isfinite(weights[item]) || weights[item] < 0) {
      throw BadInput("weight " + std::to_string(item + 1) + " must be finite and at least 0");
    }
    total += weights[item];
  }
  if (total == 0) throw BadInput("at least one weight must be positive");
  std::vector<double> probabilities;
  probabilities.reserve(weights.size());
  for (const double weight : weights) probabilities.push_back(static_cast<double>(weight / total));
  return probabilities;
}

void require_order_of(std::size_t n, std::span<const std::uint32_t> order) {
  std::vector<bool> listed(n);
  for (const std::uint32_t item : order) {
    if (item < n) listed[item] = true;
  }
  if (order.size() != n || std::find(listed.begin(), listed.end(), false) != listed.end()) {
    throw BadInput("an order must list each of the " + std::to_string(n) + " items once");
  }
}

double fixed_order_cost(std::span<const double> weights, std::span<const std::uint32_t> order) {
  const std::vector<double> p = request_probabilities(weights);
  require_order_of(p.size(), order);
  Wide cost = 0;
  for (std::size_t k = 0; k < order.size(); ++k) cost += static_cast<Wide>(k + 1) * p[order[k]];
  return static_cast<double>(cost);
}

Order best_order(std::span<const double> weights) {
  const std::vector<double> p = request_probabilities(weights);
  Order order(p.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, std::greater<>(), [&](std::uint32_t item) { return p[item]; });
  return order;
}

double best_order_cost(std::span<const double> weights) {
  return fixed_order_cost(weights, best_order(weights));
}

std::vector<double> positive_probabilities(std::span<const double> weights) {
  std::vector<double> p = request_probabilities(weights);
  std::erase(p, 0.0);
  std::ranges::sort(p, std::greater<>());
  return p;
}

}  // namespace foata::lists
