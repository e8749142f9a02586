#include "host/theory/lists/orders.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "host/theory/markov/transport.hpp"
#include "host/theory/size_limit.hpp"

namespace foata::lists {
namespace {

std::string name_of(const Order& order) {
  std::string name;
  for (const std::uint32_t item : order) name += std::to_string(item + 1);
  return name;
}

// The requested item moves forward by `reach` places, or as far as it can.
Chain move_ahead_chain(std::span<const double> weights, std::ptrdiff_t reach) {
  const std::vector<double> p = request_probabilities(weights);
  Chain chain{.names = order_names(p.size()), .row_starts = {0}, .transitions = {}};
  for (const Order& order : all_orders(p.size())) {
    std::vector<Transition> row;
    for (std::ptrdiff_t position = 0; position < std::ssize(order); ++position) {
      Order next = order;
      const auto requested = next.begin() + position;
      const double probability = p[*requested];
      if (probability == 0) continue;
      std::rotate(requested - std::min(position, reach), requested, requested + 1);
      row.push_back({order_rank(next), probability});
    }
    std::ranges::sort(row, {}, &Transition::to);
    chain.transitions.insert(chain.transitions.end(), row.begin(), row.end());
    chain.row_starts.push_back(chain.transitions.size());
  }
  return chain;
}

}  // namespace

void require_few_items(std::size_t n) {
  require_n_at_most(n, kMostItemsForOrders, "law of a list's order", "the search cost");
}

std::vector<Order> all_orders(std::size_t n) {
  require_few_items(n);
  Order order(n);
  std::iota(order.begin(), order.end(), 0U);
  std::vector<Order> orders;
  do {
    orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}

std::vector<std::string> order_names(std::size_t n) {
  std::vector<std::string> names;
  for (const Order& order : all_orders(n)) names.push_back(name_of(order));
  return names;
}

std::uint32_t order_rank(std::span<const std::uint32_t> order) {
  require_few_items(order.size());
  std::size_t rank = 0;
  for (std::size_t k = 0; k < order.size(); ++k) {
    rank *= order.size() - k;
    for (const std::uint32_t later : order.subspan(k + 1)) rank += later < order[k] ? 1 : 0;
  }
  return static_cast<std::uint32_t>(rank);
}

std::vector<double> order_costs(std::span<const double> weights) {
  const std::vector<Order> orders = all_orders(weights.size());
  std::vector<double> costs;
  costs.reserve(orders.size());
  for (const Order& order : orders) costs.push_back(fixed_order_cost(weights, order));
  return costs;
}

Chain move_to_front_chain(std::span<const double> weights) {
  return move_ahead_chain(weights, std::ssize(weights));
}

Chain transposition_chain(std::span<const double> weights) { return move_ahead_chain(weights, 1); }

std::vector<double> law_of_orders(
    std::span<const double> weights,
    const std::function<double(std::span<const std::uint32_t>)>& weight_of) {
  const std::vector<double> p = request_probabilities(weights);
  const auto never_requested = [&](std::uint32_t item) { return p[item] == 0; };
  const std::size_t requested = positive_probabilities(weights).size();
  const std::vector<Order> orders = all_orders(p.size());
  std::vector<double> law(orders.size());
  for (std::size_t rank = 0; rank < orders.size(); ++rank) {
    const std::span<const std::uint32_t> order = orders[rank];
    const std::span<const std::uint32_t> back = order.subspan(requested);
    if (std::ranges::all_of(back, never_requested) && std::ranges::is_sorted(back)) {
      law[rank] = weight_of(order.first(requested));
    }
  }
  markov::normalise(law);
  return law;
}

}  // namespace foata::lists
