#include <cmath>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/markov/classes.hpp"
#include "host/theory/markov/estimation.hpp"
#include "host/theory/markov/examples.hpp"
#include "host/theory/markov/hitting.hpp"
#include "host/theory/markov/stationary.hpp"
#include "tests/host/theory/markov/test_chains.hpp"

namespace foata::markov {
namespace {

Values stationary(const Chain& chain) { return stationary_laws(chain, classify(chain)); }

std::vector<PassageTime> hitting(const Chain& chain, const States& targets) {
  return passage_times(chain, targets, Passage::kHitting);
}

Values frequency_variances(const Chain& chain) {
  std::vector<Values> indicators(chain.size(), Values(chain.size()));
  for (std::uint32_t state = 0; state < chain.size(); ++state) indicators[state][state] = 1;
  return answered(asymptotic_variances(chain, classify(chain), indicators));
}

TEST(MarkovClasses, OfTheExamples) {
  const Classes cyclic = classify(example_chain("cyclic"));
  ASSERT_EQ(cyclic.all.size(), 2);
  EXPECT_FALSE(cyclic.all[0].closed);
  EXPECT_EQ(cyclic.all[0].period, 0);
  EXPECT_EQ(cyclic.all[1].states, (States{1, 2, 3, 4, 5}));
  EXPECT_TRUE(cyclic.all[1].closed);
  EXPECT_EQ(cyclic.all[1].period, 3);
  EXPECT_FALSE(cyclic.has_unique_limit());
  EXPECT_TRUE(classify(example_chain("mixing")).strongly_mixing());
  EXPECT_THROW(example_chain("other"), BadInput);
}

TEST(MarkovClasses, OfAMillionStatesInARing) {
  const Classes classes = classify(ring(1'000'000));
  ASSERT_EQ(classes.all.size(), 1);
  EXPECT_EQ(classes.all[0].period, 1'000'000);
}

TEST(MarkovStationary, MatchesKnownLaws) {
  EXPECT_TRUE(
      are_close(stationary(example_chain("cyclic")), {0, 1. / 3, 1. / 6, 1. / 6, 1. / 6, 1. / 6}));
  EXPECT_TRUE(are_close(stationary(wielandt_chain(4)), {1. / 7, 2. / 7, 2. / 7, 2. / 7}));
  EXPECT_TRUE(are_close(stationary(two_fates_chain()), {0, 0.5, 0.5, 1}));
  EXPECT_TRUE(are_close(stationary(chain_of({{1}})), {1}));
}

TEST(MarkovStationary, IsFixedOnSparseAndDenseRandomChains) {
  for (const std::uint32_t degree : {1, 2, 3, 300}) {
    const Chain chain = random_chain(300, degree, degree);
    const Values law = stationary(chain);
    EXPECT_TRUE(are_close(naive_step(chain, law), law)) << degree;
  }
}

TEST(MarkovStationary, KeepsTinyProbabilities) {
  EXPECT_TRUE(are_close(stationary(chain_of({{1, 1e-300}, {1, 1}})), {1, 2e-300}));
}

TEST(MarkovStationary, WeighsTwoWellsAcrossABarrierBeyondLongDouble) {
  constexpr std::uint32_t kSize = 100'000;
  const Values law =
      stationary(walk(kSize, [](std::uint32_t state) { return state < kSize / 2 ? 0.25 : 0.75; }));
  EXPECT_TRUE(is_close(law.front(), 1. / 3, 1e-10));
  EXPECT_TRUE(is_close(law.back(), 1. / 3, 1e-10));
  EXPECT_TRUE(is_close(law[600], std::pow(3.0, -601), 1e-10));
  EXPECT_EQ(law[kSize / 2], 0);
}

// The gates are eliminated in the first block of the dense core. After that the only way between
// the wells is a product of two steps of 1e-200.
TEST(MarkovStationary, CrossesABarrierBeyondDoubleInADenseChain) {
  constexpr std::size_t kWell = 70;
  std::vector<Values> rows(2 * kWell + 2, Values(2 * kWell + 2));
  for (const std::size_t side : {0, 1}) {
    const std::size_t gate = 1 + side;
    const auto member = [](std::size_t well, std::size_t k) {
      return well == 0 && k == 0 ? 0 : 2 + well * kWell + k;
    };
    for (std::size_t i = 0; i < kWell; ++i) {
      for (std::size_t j = 0; j < kWell; ++j) rows[member(side, i)][member(side, j)] = 1;
      rows[member(side, i)][gate] = 1e-200;
      rows[gate][member(side, i)] = 1;
      rows[gate][member(1 - side, i)] = side == 0 ? 1e-200 : 3e-200;
    }
  }
  const Values law = stationary(chain_of(rows));
  EXPECT_TRUE(is_close(law.front(), 0.75 / kWell));
  EXPECT_TRUE(is_close(law.back(), 0.25 / kWell));
}

TEST(MarkovStationary, HandlesAHubOfHugeDegree) {
  constexpr std::uint32_t kLeaves = 100'000;
  Chain star;
  std::vector<Transition> spokes(kLeaves);
  for (std::uint32_t leaf = 0; leaf < kLeaves; ++leaf) {
    append_state(star, {{kLeaves, 1}});
    spokes[leaf] = {leaf, 1};
  }
  append_state(star, spokes);
  EXPECT_TRUE(is_close(stationary(star).back(), 0.5, 1e-10));
}

TEST(MarkovStationary, RefusesALargeEntangledChain) {
  constexpr std::uint32_t kSize = 6000;
  std::mt19937 random(1);
  Chain chain;
  for (std::uint32_t state = 0; state < kSize; ++state) {
    std::vector<Transition> row;
    for (std::uint32_t to = 0; to < kSize; to += 60) {
      row.push_back({to + static_cast<std::uint32_t>(random() % 60), 1});
    }
    append_state(chain, row);
  }
  EXPECT_THROW(stationary(chain), BadInput);
}

TEST(MarkovStationary, GivesTheErrorOfATimeAverage) {
  EXPECT_TRUE(are_close(frequency_variances(example_chain("mixing")), {1. / 8, 1. / 32, 1. / 32}));
  EXPECT_TRUE(
      are_close(frequency_variances(wielandt_chain(4)), {18. / 343, 2. / 343, 2. / 343, 2. / 343}));
  const Values cyclic = frequency_variances(example_chain("cyclic"));
  EXPECT_NEAR(cyclic[1], 0, 1e-30);
  EXPECT_TRUE(is_close(cyclic[2], 1. / 12));
  EXPECT_TRUE(is_close(frequency_variances(flip_chain(0.001))[0], 999 * 0.25));
  EXPECT_FALSE(asymptotic_variances(two_fates_chain(), classify(two_fates_chain()), {}));
  EXPECT_THROW(asymptotic_variances(ring(2), classify(ring(2)), std::vector<Values>{{0, HUGE_VAL}}),
               BadInput);
}

TEST(MarkovHitting, SolvesTheGamblersRuin) {
  const Chain chain = chain_of(
      {{1, 0, 0, 0, 0}, {2, 0, 1, 0, 0}, {0, 2, 0, 1, 0}, {0, 0, 2, 0, 1}, {0, 0, 0, 0, 1}});
  const Absorption result = absorption(chain, classify(chain));
  EXPECT_EQ(result.transient_states, (States{1, 2, 3}));
  EXPECT_TRUE(are_close(result.mean_steps, {2.2, 3.6, 3.4}));
  ASSERT_EQ(result.probabilities.size(), 2);
  EXPECT_TRUE(are_close(result.probabilities[0], {14. / 15, 0.8, 8. / 15}));
  EXPECT_TRUE(are_close(result.probabilities[1], {1. / 15, 0.2, 7. / 15}));
}

TEST(MarkovHitting, MatchesKnownMeans) {
  const std::vector<Values> means = {{0, 6, 5, 4}, {1, 0, 2.5, 1.5}, {2, 1, 0, 2.5}, {3, 2, 1, 0}};
  for (std::uint32_t target = 0; target < 4; ++target) {
    Values actual;
    for (const PassageTime& from : hitting(wielandt_chain(4), {target})) {
      actual.push_back(from.time.mean);
    }
    EXPECT_TRUE(are_close(actual, means[target])) << target;
  }
}

TEST(MarkovHitting, TakesForeverUnlessCertain) {
  const std::vector<PassageTime> from = hitting(two_fates_chain(), {3});
  EXPECT_EQ(from[0].probability, 0.75);
  EXPECT_EQ(from[0].miss_probability, 0.25);
  EXPECT_EQ(from[0].time.mean, HUGE_VAL);
  EXPECT_TRUE(is_close(answered(from[0].time_given_hit), {1, 0}));
  EXPECT_FALSE(from[1].time_given_hit);
  EXPECT_TRUE(is_close(from[3].time, {0, 0}));
  EXPECT_FALSE(hitting(chain_of({{0, 1, 1e-300}, {0, 1, 0}, {0, 0, 1}}), {1})[0].certain);
  EXPECT_THROW(hitting(two_fates_chain(), {}), BadInput);
  EXPECT_THROW(hitting(two_fates_chain(), {4}), BadInput);
}

TEST(MarkovHitting, KeepsTheDigitsOfExtremeVariances) {
  EXPECT_TRUE(is_close(hitting(flip_chain(1e-100), {1})[0].time, {1e100, 1e200}));
  EXPECT_TRUE(is_close(hitting(chain_of({{1e-30, 1}, {0, 1}}), {1})[0].time, {1, 1e-30}));
  EXPECT_TRUE(is_close(hitting(ring(1000), {0})[1].time, {999, 0}));
}

TEST(MarkovHitting, MatchesPathSumsOnRandomChains) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Chain chain = random_chain(6, 2, seed);
    const std::vector<PassageTime> times = passage_times(chain, States{0, 1}, Passage::kReturn);
    for (std::uint32_t start = 0; start < chain.size(); ++start) {
      Values mass(chain.size());
      mass[start] = 1;
      Values power_sums(3);
      for (int time = 1; time <= 3000; ++time) {
        mass = naive_step(chain, mass);
        const double arrived = std::exchange(mass[0], 0) + std::exchange(mass[1], 0);
        for (std::size_t k = 0; k < 3; ++k) power_sums[k] += arrived * std::pow(time, k);
      }
      EXPECT_TRUE(is_close(times[start].probability, power_sums[0], 1e-11)) << seed;
      if (power_sums[0] == 0) continue;
      const Moments moments = answered(times[start].time_given_hit);
      const double mean = power_sums[1] / power_sums[0];
      EXPECT_TRUE(is_close(moments.mean, mean, 1e-11)) << seed;
      EXPECT_TRUE(
          is_close(answered(moments.variance) + mean * mean, power_sums[2] / power_sums[0], 1e-11));
    }
  }
}

TEST(MarkovEstimation, CountsStepsWithinEachPath) {
  const ChainEstimate estimate =
      estimate_chain({"a", "b", "c"}, std::vector<States>{{0, 0, 1, 0, 1}, {1, 2}, {}});
  EXPECT_EQ(estimate.counts, (Times{1, 2, 1, 1, 0}));
  EXPECT_EQ(estimate.departures, (Times{3, 2, 0}));
  EXPECT_EQ(estimate.never_left, States{2});
  EXPECT_TRUE(are_close(naive_step(estimate.chain, {1, 0, 1}), {1. / 3, 2. / 3, 1}));
  EXPECT_TRUE(is_close(estimate.log_likelihood, -std::log(27.0)));
  // Independent draws would have the likelihood 16 / 3125.
  EXPECT_TRUE(is_close(estimate.against_independence.statistic, 2 * std::log(3125. / 432)));
  EXPECT_EQ(estimate.against_independence.degrees_of_freedom, 2);
  EXPECT_TRUE(is_close(estimate.against_independence.p_value, 432. / 3125));
  EXPECT_THROW(estimate_chain({"a"}, std::vector<States>{{0}}), BadInput);
  EXPECT_THROW(estimate_chain({"a"}, std::vector<States>{{0, 1}}), BadInput);
}

TEST(MarkovEstimation, GivesWilsonIntervals) {
  EXPECT_NEAR(wilson_interval(81, 263).lower, 0.2553, 5e-5);
  EXPECT_NEAR(wilson_interval(81, 263).upper, 0.3662, 5e-5);
  EXPECT_EQ(wilson_interval(0, 20).lower, 0);
  EXPECT_NEAR(wilson_interval(0, 20).upper, 0.1611, 5e-5);
  EXPECT_EQ(wilson_interval(20, 20).upper, 1);
}

// A true hypothesis fails with probability 0.001.
TEST(MarkovEstimation, FindsTheOrderOfDependence) {
  const auto copying = [](std::size_t lag) {
    std::mt19937 random(7);
    States path = {0, 1};
    while (path.size() < 5000) {
      const bool copies = lag > 0 && random() % 4 == 0;
      path.push_back(copies ? path[path.size() - lag] : static_cast<std::uint32_t>(random() % 3));
    }
    return estimate_chain({"a", "b", "c"}, {&path, 1});
  };
  EXPECT_GT(copying(0).against_independence.p_value, 1e-3);
  EXPECT_LT(copying(1).against_independence.p_value, 1e-20);
  EXPECT_GT(answered(copying(1).against_second_order).p_value, 1e-3);
  EXPECT_LT(answered(copying(2).against_second_order).p_value, 1e-20);
  EXPECT_EQ(answered(copying(2).against_second_order).degrees_of_freedom, 12);
}

}  // namespace
}  // namespace foata::markov
