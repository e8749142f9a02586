#include "host/theory/lists/list_theory.hpp"

#include <cmath>
#include <numeric>

#include "host/theory/lists/move_to_front.hpp"
#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/transposition.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/numerics.hpp"

namespace foata::lists {
namespace {

double mean_of(const std::vector<double>& costs, const markov::StateLaw& law) {
  return static_cast<double>(std::inner_product(law.begin(), law.end(), costs.begin(), Wide{0}));
}

}  // namespace

std::optional<double> stationary_cost(Rule rule, std::span<const double> weights, double budget) {
  if (rule == Rule::kMoveToFront) return move_to_front_cost(weights);
  const std::vector<double> p = positive_probabilities(weights);
  const auto n = static_cast<double>(p.size());
  if (p.front() == p.back()) return (n + 1) / 2;
  constexpr double kWorkOnEachTerm = 10;
  if (n > kMostItemsForSubsets || kWorkOnEachTerm * n * std::exp2(n) > budget) return {};
  return transposition_cost(weights);
}

ListTheory::ListTheory(Rule rule, std::vector<double> weights, Order start,
                       const Schedule& schedule)
    : rule_(rule), weights_(std::move(weights)), start_(std::move(start)), schedule_(schedule) {}

std::optional<Moments> ListTheory::moments_within(std::string_view /*statistic*/,
                                                  double budget) const {
  if (!mean_cost_) mean_cost_ = mean_cost(budget);
  return mean_cost_ ? std::optional(Moments{*mean_cost_}) : std::nullopt;
}

// Request t meets the order at time t - 1.
std::optional<double> ListTheory::mean_cost(double budget) const {
  if (schedule_.steps == 0) return stationary_cost(rule_, weights_, budget);
  if (rule_ == Rule::kMoveToFront) {
    if (pair_work() > budget) return {};
    return move_to_front_mean_cost(weights_, start_, schedule_.burn_in, schedule_.steps);
  }
  if (weights_.size() > kMostItemsForOrders) return {};
  const auto law = markov::mean_law(chain(), markov::point_mass(chain(), order_rank(start_)),
                                    {schedule_.burn_in, schedule_.averaged_steps()}, budget);
  return law ? std::optional(mean_of(order_costs(weights_), *law)) : std::nullopt;
}

Curves ListTheory::curves(std::span<const std::string> /*statistics*/, double budget) const {
  Curves curves;
  std::vector<double>& course = curves.courses["cost"];
  std::vector<uint64_t> times = observation_times(schedule_);
  for (uint64_t& time : times) --time;
  if (rule_ == Rule::kMoveToFront && pair_work() * schedule_.observations <= budget) {
    for (const uint64_t time : times) {
      course.push_back(move_to_front_mean_cost(weights_, start_, time, time + 1));
    }
  }
  if (weights_.size() > kMostItemsForOrders) return curves;

  const markov::StateLaw first = markov::point_mass(chain(), order_rank(start_));
  curves.law = markov::law_at(chain(), first, schedule_.steps, budget).value_or(markov::StateLaw());
  if (rule_ == Rule::kMoveToFront) return curves;
  if (const auto laws = markov::laws_at(chain(), first, times, budget)) {
    const std::vector<double> costs = order_costs(weights_);
    for (const markov::StateLaw& law : *laws) course.push_back(mean_of(costs, law));
  }
  return curves;
}

// A logarithm and an exponential for each pair of items.
double ListTheory::pair_work() const {
  const auto n = static_cast<double>(weights_.size());
  return 5 * n * n;
}

const Chain& ListTheory::chain() const {
  if (!chain_) {
    chain_ =
        rule_ == Rule::kMoveToFront ? move_to_front_chain(weights_) : transposition_chain(weights_);
  }
  return *chain_;
}

}  // namespace foata::lists
