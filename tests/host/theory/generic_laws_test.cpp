#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/grid.hpp"
#include "host/theory/law_building.hpp"
#include "host/theory/limit_laws.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata {
namespace {

TEST(SmoothSum, MatchesTheTermByTermSumOnBothSidesOfItsSwitch) {
  const auto term = [](Wide k) { return 1 / square(k) + std::exp(-k / 15) + std::log(k) / k; };
  Wide sum = 0;
  for (std::uint64_t count = 0; count < 600; sum += term(static_cast<Wide>(++count))) {
    EXPECT_TRUE(
        is_close(static_cast<double>(smooth_sum(count, term)), static_cast<double>(sum), 4e-16));
  }
}

TEST(WindowSums, KeepSmallValuesThatFollowLargeOnes) {
  const std::vector<double> values = {1, 1e-40, 1e-80, 3, 1e-120, 1e-160, 1e-200};
  std::vector<double> sums;
  for (const double ratio : {1.0, 0.3}) {
    for (std::size_t length = 1; length <= 9; ++length) {
      std::vector<double> expected(values.size() + length - 1);
      for (std::size_t k = 0; k < values.size(); ++k) {
        for (std::size_t lag = 0; lag < length; ++lag) {
          expected[k + lag] += values[k] * std::pow(ratio, lag);
        }
      }
      window_sums(values, length, ratio, sums);
      ASSERT_EQ(sums.size(), expected.size());
      for (std::size_t k = 0; k < sums.size(); ++k) EXPECT_TRUE(is_close(sums[k], expected[k]));
    }
  }
}

TEST(LawBuilding, TwoRoutesToTheBinomialLawAgreeInTheFarTails) {
  const DiscreteLaw by_trials = successes_law(5000, [](Wide) { return Trial{0.25, 0.75}; });
  const DiscreteLaw by_ratio =
      unimodal_law(0, 5000, [](Wide k) { return (5000 - k) / (3 * k + 3); });
  EXPECT_LT(probability_of(by_ratio, 300), 1e-250);
  for (std::uint64_t k = 300; k <= 2400; ++k) {
    EXPECT_TRUE(is_close(probability_of(by_trials, k), probability_of(by_ratio, k)));
  }
  EXPECT_EQ(probability_of(by_trials, 0), 0);
  EXPECT_EQ(probability_of(by_trials, 5000), 0);
}

TEST(LawSummaries, KeepATinyVarianceBesideAHugeMean) {
  EXPECT_TRUE(is_close(moments_of({1'000'000'000'000, {1e-200, 1}}), {1e12 + 1, 1e-200}));
  EXPECT_FALSE(shape_of(DiscreteLaw{7, {1}}));
}

TEST(LawSummaries, KolmogorovDistanceSeesAtomsOnlyWhenUncorrected) {
  const DiscreteLaw die{1, {0.25, 0.25, 0.25, 0.25}};
  const auto uniform = [](double x) { return (x - 0.5) / 4; };
  EXPECT_EQ(kolmogorov_distance(die, uniform, Continuity::kUncorrected), 0.125);
  EXPECT_EQ(kolmogorov_distance(die, uniform, Continuity::kCorrected), 0);
}

TEST(LimitLaws, Gaussian) {
  EXPECT_TRUE(is_close(gaussian_cdf(5, 3, 4), 0.8413447460685429));
  EXPECT_TRUE(is_close(gaussian_cdf(-10, 0, 1), 7.619853024160526e-24));
}

TEST(LimitLaws, Beta) {
  EXPECT_TRUE(is_close(beta_one_cdf(0.25, 2), 7.0 / 16));
  EXPECT_TRUE(is_close(beta_one_cdf(0.5, 1e-20), 1e-20 * std::numbers::ln2));
  EXPECT_EQ(beta_one_cdf(-1, 2), 0);
  EXPECT_EQ(beta_one_cdf(1, 0), 1);
  EXPECT_TRUE(is_close(beta_one_moment(3, 2), 0.1));
}

TEST(LimitLaws, Geometric) {
  EXPECT_TRUE(is_close(geometric_cdf(2.5, 0.5), 5.0 / 9));
  EXPECT_TRUE(is_close(geometric_cdf(3, 1e-20), 3e-20));
}

TEST(GridFromCdf, IsIndexedByPositionThenValue) {
  const auto cdf = [](double x, double y) { return x * x * y; };
  EXPECT_TRUE(has_masses(grid_from_cdf(2, cdf), {0.125, 0.125, 0.375, 0.375}));
  EXPECT_THROW(grid_from_cdf(0, cdf), BadInput);
  EXPECT_THROW(grid_from_cdf(kLargestGridSize + 1, cdf), BadInput);
}

}  // namespace
}  // namespace foata
