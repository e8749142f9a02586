#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "host/theory/cdf.hpp"
#include "host/verify/frequencies.hpp"
#include "tests/support/tallies.hpp"

namespace foata {
namespace {

const ValueRange kAnyReal = ValueRange::of_reals(-HUGE_VAL, HUGE_VAL);

std::vector<uint64_t> reported(const std::vector<double>& values) {
  std::vector<uint64_t> words(values.size());
  std::ranges::transform(values, words.begin(),
                         [](double x) { return std::bit_cast<uint64_t>(x); });
  return words;
}

Summary summary_of_reals(const std::vector<double>& values, const ValueRange& range = kAnyReal) {
  return test::summary_of(reported(values), choose_bins(range, {}), range);
}

TEST(RealTally, EqualsTwoPassMomentsAtAnyMagnitudeAndSign) {
  std::mt19937_64 random(11);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 100; ++trial) {
    const double scale = std::ldexp(1, static_cast<int>(random() % 900) - 450);
    const double centre = scale * std::ldexp(normal(random), static_cast<int>(random() % 30));
    std::vector<double> values(50);
    for (double& value : values) value = centre + scale * normal(random) * normal(random);
    long double mean = 0;
    for (const double value : values) mean += (value - static_cast<long double>(centre)) / 50;
    std::array<long double, 5> moments{};
    for (const double value : values) {
      for (int p = 2; p <= 4; ++p)
        moments[static_cast<std::size_t>(p)] +=
            std::pow(value - static_cast<long double>(centre) - mean, p) / 50;
    }
    const Summary summary = summary_of_reals(values);
    ASSERT_DOUBLE_EQ(summary.mean.value(), static_cast<double>(centre + mean));
    ASSERT_NEAR(summary.variance.value() / static_cast<double>(moments[2] * 50 / 49), 1, 1e-12);
    ASSERT_NEAR(summary.skewness.value(),
                static_cast<double>(moments[3] / std::pow(moments[2], 1.5L)), 1e-10);
    ASSERT_NEAR(summary.excess_kurtosis.value(),
                static_cast<double>(moments[4] / moments[2] / moments[2] - 3), 1e-10);
    ASSERT_EQ(kAnyReal.value_of(summary.min), std::ranges::min(values));
    ASSERT_EQ(kAnyReal.value_of(summary.max), std::ranges::max(values));
  }
}

TEST(RealTally, LosesNothingToRoundingInAnyOrder) {
  std::vector<double> values{-1e300, -0.0, 5e-324, 1e-300, 3, 1e300};
  const Summary first = summary_of_reals(values);
  EXPECT_EQ(first.mean, 0.5);
  while (std::ranges::next_permutation(values).found)
    ASSERT_EQ(summary_of_reals(values).power_sums, first.power_sums);
  EXPECT_EQ(summary_of_reals({0.75, -1.5}).power_sums[0], "-3p-2");
  EXPECT_EQ(summary_of_reals({5e-324, 5e-324}).mean, 5e-324);
  EXPECT_EQ(summary_of_reals({0.1, 0.1, 0.1}).variance, 0);
}

TEST(RealTally, HasCovariancesWithIntegersAndReals) {
  const Column real = choose_bins(kAnyReal, {});
  const TallyLayout layout({real, Column{}, real}, true, 0);
  std::vector<uint64_t> values = reported({-0.5, 0.25, 4096.25, 0, 0, 0, 1e9 + 1, 1e9 - 1, 1e9});
  std::ranges::copy(std::array{3U, 1U, 2U}, values.begin() + 3);
  const Tally tally = test::tally_of(layout, values);
  const std::array summaries{summarise(tally, layout.columns[0], kAnyReal),
                             summarise(tally, layout.columns[1], {}),
                             summarise(tally, layout.columns[2], kAnyReal)};
  const auto matrix = summarise_covariances(tally, layout, summaries).matrix;
  EXPECT_EQ(matrix[0][1], -0.375);
  EXPECT_EQ(matrix[0][2], -0.375);
  EXPECT_EQ(matrix[1][2], 1);
}

TEST(RealBins, HoldBothEndsOfABoundedRange) {
  const Histogram histogram = summary_of_reals({0, 0.5, 1}, ValueRange::of_reals(0, 1)).histogram;
  EXPECT_EQ(histogram.below + histogram.above, 0);
  EXPECT_EQ(histogram.edges[512], 0.5);
  for (const std::size_t bin : {0U, 512U, 1024U}) EXPECT_EQ(histogram.counts.at(bin), 1);
}

// P(X > x) = x^-index from 1 on, cut off at 50.
Summary pareto(double index) {
  ValueRange range = ValueRange::of_reals(0, 50);
  range.can_be_unfinished = range.heavy_tailed = true;
  std::mt19937_64 random(12);
  std::vector<uint64_t> values(200'000);
  for (uint64_t& value : values) {
    const double x = std::pow(1 - std::generate_canonical<double, 53>(random), -1 / index);
    value = x > 50 ? kUnfinished : std::bit_cast<uint64_t>(x);
  }
  return test::summary_of(values, choose_bins(range, {}), range);
}

double pareto_cdf(double x) { return x < 1 ? 0 : 1 - 1 / x; }

TEST(HeavyTail, HasQuantilesAndNoStandardError) {
  const Summary summary = pareto(1);
  EXPECT_FALSE(summary.standard_error);
  for (std::size_t k = 0; k + 1 < kQuantileLevels.size(); ++k) {
    const double exact = quantile_of(pareto_cdf, kQuantileLevels[k], 0, INFINITY);
    const auto [value, low, high] = summary.quantiles.at(k);
    EXPECT_NEAR(exact, 1 / (1 - kQuantileLevels[k]), 1e-11);
    EXPECT_NEAR(value, exact, high - low);
    EXPECT_LT(high - low, 0.03 * exact);
  }
  EXPECT_EQ(summary.quantiles.back().value, INFINITY);
}

TEST(HeavyTail, IsJudgedByItsDistributionFunction) {
  EXPECT_EQ(judge_histogram(pareto(1), pareto_cdf, 1e-3).verdict, Verdict::pass);
  EXPECT_EQ(judge_histogram(pareto(1.03), pareto_cdf, 1e-3).verdict, Verdict::fail);
}

TEST(HeavyTail, OfSmallIntegersHasExactQuantiles) {
  const ValueRange range{0, uint64_t{1} << 40, 1, true, true};
  std::vector<uint64_t> values(100);
  for (uint64_t k = 0; k < values.size(); ++k) values[k] = k / 2;
  const Summary summary = test::summary_of(values, choose_bins(range, {}), range);
  std::vector<double> quantiles;
  for (const Quantile& quantile : summary.quantiles) quantiles.push_back(quantile.value);
  EXPECT_EQ(quantiles, (std::vector<double>{0, 4, 12, 24, 37, 44, 49}));
}

}  // namespace
}  // namespace foata
