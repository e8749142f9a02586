// The transposition rule: the requested item swaps with the one before it.
//
// The stationary law is proportional to the product over k = 1..n of p(k-th item)^(n - k). Its
// normalising constant is a permanent, so the cost is summed over the subsets of items that can
// fill the first k places, in O(n 2^n) time and 16 * 2^n bytes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foata::lists {

// More items of positive weight are refused with BadInput.
inline constexpr std::uint32_t kMostItemsForSubsets = 24;

// As in law_of_orders.
std::vector<double> transposition_law(std::span<const double> weights);

// The stationary cost.
double transposition_cost(std::span<const double> weights);

}  // namespace foata::lists
