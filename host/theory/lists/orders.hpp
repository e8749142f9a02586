// A self-organizing list as a Markov chain on its n! orders, numbered lexicographically.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "host/theory/lists/requests.hpp"
#include "host/theory/markov/chain.hpp"

namespace foata::lists {

inline constexpr std::uint32_t kMostItemsForOrders = 8;

// Throws BadInput for a longer list, as does every function here.
void require_few_items(std::size_t n);

std::vector<Order> all_orders(std::size_t n);

// Each lists its items from 1, such as "213".
std::vector<std::string> order_names(std::size_t n);

std::uint32_t order_rank(std::span<const std::uint32_t> order);

// The mean cost of a request in each order.
std::vector<double> order_costs(std::span<const double> weights);

Chain move_to_front_chain(std::span<const double> weights);
Chain transposition_chain(std::span<const double> weights);

// The law proportional to weight_of(the front of an order: its items that are ever requested).
// Neither rule reorders the other items, so with two or more of them the limit depends on the
// start. Here they stand at the back in increasing order, as from the start 0, 1, ..., n - 1.
std::vector<double> law_of_orders(
    std::span<const double> weights,
    const std::function<double(std::span<const std::uint32_t>)>& weight_of);

}  // namespace foata::lists
