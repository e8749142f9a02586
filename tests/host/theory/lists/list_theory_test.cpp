#include <cmath>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/theory/lists/list_theory.hpp"
#include "host/theory/lists/move_to_front.hpp"
#include "host/theory/lists/orders.hpp"
#include "host/theory/lists/requests.hpp"
#include "host/theory/lists/transposition.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/markov/mixing.hpp"
#include "host/theory/markov/spectrum.hpp"
#include "host/theory/markov/stationary.hpp"
#include "tests/host/theory/markov/test_chains.hpp"

namespace foata::lists {
namespace {

using markov::answered;
using markov::are_close;
using markov::classify;
using markov::Values;

// The best fixed order, transposition and move-to-front.
Values costs(const Values& weights) {
  return {best_order_cost(weights), transposition_cost(weights), move_to_front_cost(weights)};
}

Values geometric_weights(std::size_t n, double ratio) {
  Values weights(n, 1);
  for (std::size_t item = 1; item < n; ++item) weights[item] = weights[item - 1] * ratio;
  return weights;
}

double cost_under(const Values& law, const Values& weights) {
  return std::inner_product(law.begin(), law.end(), order_costs(weights).begin(), 0.0);
}

double transposition_mean_cost(const Values& weights, const Order& start, uint64_t burn_in,
                               uint64_t steps) {
  const ListTheory theory(Rule::kTransposition, weights, start, {steps, burn_in});
  return answered(theory.moments_within("cost", kFullBudget)).mean;
}

TEST(ListFormulas, MatchesThePublishedLaws) {
  EXPECT_TRUE(are_close(transposition_law(Values{3, 2, 1}),
                        {3. / 8, 3. / 16, 1. / 4, 1. / 12, 1. / 16, 1. / 24}));
  EXPECT_TRUE(are_close(move_to_front_law(Values{3, 2, 1}),
                        {1. / 3, 1. / 6, 1. / 4, 1. / 12, 1. / 10, 1. / 15}));
}

TEST(ListFormulas, MatchesKnownStationaryCosts) {
  EXPECT_TRUE(are_close(costs({1, 3, 2}), {5. / 3, 265. / 144, 337. / 180}));
  EXPECT_TRUE(are_close(costs({0.5, 0.3, 0.2}), {1.7, 2061. / 1100, 2661. / 1400}));
  EXPECT_TRUE(are_close(costs(Values(6, 1e308)), {3.5, 3.5, 3.5}));
  EXPECT_TRUE(are_close(costs({7}), {1, 1, 1}));
  EXPECT_TRUE(
      are_close(costs(zipf_weights(10, 1)), {3.41417152147, 3.70380414221, 4.29493058611}, 1e-11));
  EXPECT_TRUE(
      are_close(costs(zipf_weights(20, 1)), {5.55904593049, 5.88369206933, 7.25846540149}, 1e-11));
  EXPECT_TRUE(are_close(costs(geometric_weights(20, 0.001)),
                        {1.001001001, 1.00199800998, 1.002000004}, 1e-11));
  EXPECT_TRUE(is_close(best_order_cost(zipf_weights(10'000, 1)), 1021.70029762, 1e-11));
  EXPECT_TRUE(is_close(move_to_front_cost(zipf_weights(10'000, 1)), 1415.89709392, 1e-11));
}

TEST(ListFormulas, LeavesItemsNeverRequestedAtTheBack) {
  EXPECT_TRUE(are_close(costs({0.5, 0.5, 0}), {1.5, 1.5, 1.5}));
  EXPECT_TRUE(are_close(costs({0, 0.7, 0.3}), {1.3, 1.42, 1.42}));
  const Values weights = {0, 2, 0, 1};
  const Values start = markov::point_mass(transposition_chain(weights), 0);
  EXPECT_TRUE(
      are_close(transposition_law(weights),
                answered(markov::law_at(transposition_chain(weights), start, 1 << 20, 1e9))));
  EXPECT_TRUE(
      are_close(move_to_front_law(weights),
                answered(markov::law_at(move_to_front_chain(weights), start, 1 << 20, 1e9))));
}

TEST(ListFormulas, ProductFormsSolveTheChains) {
  for (const Values& weights : {Values{2, 7, 1, 7, 4}, Values{1e-20, 1, 1e-40, 1e-30}}) {
    const Chain transposition = transposition_chain(weights);
    const Values law = markov::stationary_laws(transposition, classify(transposition));
    EXPECT_TRUE(are_close(transposition_law(weights), law));
    EXPECT_TRUE(is_close(transposition_cost(weights), cost_under(law, weights)));
    const Chain front = move_to_front_chain(weights);
    EXPECT_TRUE(
        are_close(move_to_front_law(weights), markov::stationary_laws(front, classify(front))));
  }
}

TEST(ListFormulas, TranspositionMixesLater) {
  const Values weights = zipf_weights(5, 1);
  const Chain transposition = transposition_chain(weights);
  const Chain front = move_to_front_chain(weights);
  EXPECT_EQ(front.names[1], "12354");
  EXPECT_EQ(markov::mixing_time(transposition, classify(transposition), 0.01), 65);
  EXPECT_EQ(markov::mixing_time(front, classify(front), 0.01), 21);
  EXPECT_EQ(markov::primitivity_exponent(transposition, classify(transposition)), 10);
  EXPECT_EQ(markov::primitivity_exponent(front, classify(front)), 4);
  EXPECT_TRUE(
      is_close(markov::second_eigenvalue_modulus(front, classify(front)), 110. / 137, 1e-9));
}

TEST(ListFormulas, MatchesKnownCostsInTime) {
  const Values weights = {4, 3, 2, 1};
  const Order reversed = {3, 2, 1, 0};
  const Values front = {3, 2.65, 2.481, 2.3957, 2.35093, 2.326605};
  const Values transposition = {3, 2.91, 2.819, 2.7293, 2.64761, 2.575667};
  for (std::size_t earlier = 0; earlier < front.size(); ++earlier) {
    EXPECT_TRUE(
        is_close(move_to_front_mean_cost(weights, reversed, earlier, earlier + 1), front[earlier]));
    EXPECT_TRUE(is_close(transposition_mean_cost(weights, reversed, earlier, earlier + 1),
                         transposition[earlier]));
  }
  EXPECT_TRUE(is_close(transposition_mean_cost(weights, reversed, 0, 3), (3 + 2.91 + 2.819) / 3));
  EXPECT_TRUE(is_close(
      move_to_front_mean_cost(zipf_weights(10, 1), Order{9, 8, 7, 6, 5, 4, 3, 2, 1, 0}, 10, 11),
      4.50065841124441));
}

TEST(ListFormulas, ClosedFormMatchesTheMoveToFrontChain) {
  const Order start = {2, 0, 3, 1};
  for (const Values& weights :
       {Values{5, 1, 2, 9}, Values{0, 1, 0, 1}, Values{0, 0, 0, 1}, Values{1e-12, 1, 1e-9, 0}}) {
    const Chain chain = move_to_front_chain(weights);
    for (const markov::Window window : {markov::Window{0, 7}, {3, 20}, {5, 1'000'000'000}}) {
      const Values law = answered(
          markov::mean_law(chain, markov::point_mass(chain, order_rank(start)), window, 1e9));
      EXPECT_TRUE(is_close(move_to_front_mean_cost(weights, start, window.first, window.last() + 1),
                           cost_under(law, weights)));
    }
  }
}

TEST(ListFormulas, LongRunsReachTheStationaryCosts) {
  const Values weights = zipf_weights(6, 1);
  EXPECT_TRUE(
      is_close(transposition_mean_cost(weights, best_order(weights), 100'000, 1'000'000'000),
               transposition_cost(weights)));
  const Values steep = zipf_weights(300, 3);
  EXPECT_TRUE(
      is_close(move_to_front_mean_cost(steep, best_order(steep), UINT64_MAX - 1, UINT64_MAX),
               move_to_front_cost(steep), 1e-14));
}

TEST(ListFormulas, RefusesBadInput) {
  for (const Values& weights : {Values{}, Values{0, 0}, Values{1, -1}, Values{1, std::nan("")}}) {
    EXPECT_THROW(move_to_front_cost(weights), BadInput);
  }
  EXPECT_THROW(transposition_cost(zipf_weights(kMostItemsForSubsets + 1, 1)), BadInput);
  EXPECT_THROW(transposition_law(zipf_weights(kMostItemsForOrders + 1, 1)), BadInput);
  EXPECT_THROW(move_to_front_mean_cost(Values{1, 2}, Order{1, 1}, 0, 1), BadInput);
  EXPECT_THROW(move_to_front_mean_cost(Values{1, 2}, Order{0, 1}, 1, 1), BadInput);
}

}  // namespace
}  // namespace foata::lists
