#include "host/models/chains/list_details.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/models/chains/details.hpp"
#include "host/theory/lists/move_to_front.hpp"
#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/transposition.hpp"
#include "host/theory/markov/mixing.hpp"

namespace foata {
namespace {

using lists::Rule;

// One more item has too many orders for powers of the matrix.
constexpr std::size_t kMostItemsForMixing = 6;

void add_costs(std::span<const double> weights, double budget, DetailsWriter& details) {
  const double best = lists::best_order_cost(weights);
  const auto transposition = lists::stationary_cost(Rule::kTransposition, weights, budget);
  const auto move_to_front = lists::stationary_cost(Rule::kMoveToFront, weights, budget);
  const std::vector<double> p = lists::positive_probabilities(weights);
  const bool is_cheaper = p.size() > 2 && p.front() != p.back();
  details.members["stationary_cost"] = {{"best_fixed_order", best},
                                        {"transpose", number_json(transposition)},
                                        {"move_to_front", number_json(move_to_front)},
                                        {"transpose_is_cheaper", is_cheaper}};
  Table table;
  table.add({"best fixed order", number_text(best)});
  table.add({"transpose", number_text(transposition)});
  table.add({"move-to-front", number_text(move_to_front)});
  details.add_table("Cost of a request in the long run", table, 0);
  details.text += is_cheaper ? "By Rivest's theorem transposition is strictly cheaper.\n"
                             : "The rules cost the same, as they do whenever the items requested "
                               "are equally likely or at most two.\n";
  if (!transposition) {
    details.text += fmt::format("`foata exact` gives its cost for up to {} items.\n",
                                lists::kMostItemsForSubsets);
  }
}

void add_laws(const lists::ListTheory& theory, DetailsWriter& details, Result& result) {
  // The formulas leave the items that are never requested at the back, in increasing order.
  lists::Order idle = theory.start();
  std::erase_if(idle, [&](uint32_t item) { return theory.weights()[item] > 0; });
  if (!std::ranges::is_sorted(idle)) return;

  const std::vector<std::string> names = lists::order_names(theory.start().size());
  const std::vector<double> transposition = lists::transposition_law(theory.weights());
  const std::vector<double> move_to_front = lists::move_to_front_law(theory.weights());
  details.members["stationary_law"] = {
      {"orders", names}, {"transpose", transposition}, {"move_to_front", move_to_front}};
  if (result.series.empty()) {
    result.series.push_back(
        {.name = "stationary",
         .title = "Probability of each order in the long run",
         .axis = "order",
         .labels = names,
         .exact = theory.rule() == Rule::kTransposition ? transposition : move_to_front});
  }
  Table table;
  table.add({"order", "transpose", "move-to-front"});
  for (std::size_t k = 0; k < std::min(names.size(), kMostShownRows); ++k) {
    table.add({names[k], number_text(transposition[k]), number_text(move_to_front[k])});
  }
  details.add_table("The orders in the long run, under both rules", table, names.size());
}

void add_mixing_times(std::span<const double> p, DetailsWriter& details) {
  const Chain transposition = lists::transposition_chain(p);
  const Chain move_to_front = lists::move_to_front_chain(p);
  const auto steps = [](const Chain& chain, double distance) {
    return markov::mixing_time(chain, markov::classify(chain), distance).value();
  };
  Json times = Json::array();
  Table table(">");
  table.add({"distance", "transpose", "move-to-front"});
  for (const double distance : kMixingDistances) {
    const uint64_t slower = steps(transposition, distance);
    const uint64_t quicker = steps(move_to_front, distance);
    times.push_back({{"distance", distance}, {"transpose", slower}, {"move_to_front", quicker}});
    table.add({number_text(distance), std::to_string(slower), std::to_string(quicker)});
  }
  details.members["mixing_times"] = std::move(times);
  details.add_table("Requests until the order is that close to its limit, from any start", table,
                    0);
}

}  // namespace

void add_list_details(const lists::ListTheory& theory, double budget, Result& result) {
  DetailsWriter details;
  add_costs(theory.weights(), budget, details);
  if (theory.start().size() <= lists::kMostItemsForOrders) add_laws(theory, details, result);
  const std::vector<double> p = lists::positive_probabilities(theory.weights());
  // Items that are never requested keep their order, so there is then no one limit.
  if (!result.sampling && p.size() <= kMostItemsForMixing && p.size() == theory.weights().size()) {
    try {
      add_mixing_times(p, details);
    } catch (const BadInput& limit) {
      result.notes.push_back(fmt::format("No mixing times: {}.", limit.what()));
    }
  }
  details.attach_to(result);
}

}  // namespace foata
