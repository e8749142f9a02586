// The move-to-front rule: the requested item goes first.
//
// Of two items, the one requested last is ahead. So after t requests they are still as they started
// with probability (1 - p(i) - p(j))^t, and otherwise j is ahead with probability
// p(j) / (p(i) + p(j)). A request costs 1 + the sum over i != j of p(i) P(j is ahead of i).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foata::lists {

// The product over k of p(order[k]) / (p(order[k]) + ... + p(order[n - 1])), as in law_of_orders.
std::vector<double> move_to_front_law(std::span<const double> weights);

// The stationary cost 1 + 2 sum over i < j of p(i) p(j) / (p(i) + p(j)), in about 300 n operations.
double move_to_front_cost(std::span<const double> weights);

// The mean cost of the requests burn_in + 1..steps, in O(n^2).
double move_to_front_mean_cost(std::span<const double> weights,
                               std::span<const std::uint32_t> start, std::uint64_t burn_in,
                               std::uint64_t steps);

}  // namespace foata::lists
