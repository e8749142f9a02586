// Requests to a self-organizing list (Rivest, 1976).
//
// Requests are independent, for item i with probability p(i) proportional to its weight. One costs
// the item's position, from 1, before the list is rearranged. Items count from 0. Weights are
// finite and not negative, with at least one positive; every function throws BadInput otherwise.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foata::lists {

// The items from front to back.
using Order = std::vector<std::uint32_t>;

// Proportional to 1 / (i + 1)^exponent, the largest being 1.
std::vector<double> zipf_weights(std::uint32_t n, double exponent);

std::vector<double> request_probabilities(std::span<const double> weights);

// Throws BadInput unless the order holds each of n items once.
void require_order_of(std::size_t n, std::span<const std::uint32_t> order);

// The mean cost of a request to a list in this order.
double fixed_order_cost(std::span<const double> weights, std::span<const std::uint32_t> order);

// By decreasing weight; equal weights by item.
Order best_order(std::span<const double> weights);
double best_order_cost(std::span<const double> weights);

// The probabilities above 0, in decreasing order. Items never requested sink to the back under
// either rule, and add nothing to a stationary cost.
std::vector<double> positive_probabilities(std::span<const double> weights);

}  // namespace foata::lists
