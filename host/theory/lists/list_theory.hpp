// The exact cost of a self-organizing list from a given order, and the law of its order.
#pragma once

#include "host/theory/lists/requests.hpp"
#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/trajectory_theory.hpp"

namespace foata::lists {

enum class Rule : std::uint8_t { kMoveToFront, kTransposition };

// Empty beyond the budget.
std::optional<double> stationary_cost(Rule rule, std::span<const double> weights, double budget);

// It remembers its answers, so it serves one thread at a time.
class ListTheory final : public TrajectoryTheory {
 public:
  ListTheory(Rule rule, std::vector<double> weights, Order start, const Schedule& schedule);

  std::optional<Moments> moments_within(std::string_view statistic, double budget) const override;
  Curves curves(std::span<const std::string> statistics, double budget) const override;

  Rule rule() const { return rule_; }
  const std::vector<double>& weights() const { return weights_; }
  const Order& start() const { return start_; }

 private:
  std::optional<double> mean_cost(double budget) const;
  double pair_work() const;
  const Chain& chain() const;

  Rule rule_;
  std::vector<double> weights_;
  Order start_;
  Schedule schedule_;

  mutable std::optional<double> mean_cost_;
  mutable std::optional<Chain> chain_;
};

}  // namespace foata::lists
