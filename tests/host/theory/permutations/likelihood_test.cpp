#include "host/theory/permutations/likelihood.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "foata/core/error.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata {
namespace {

using Lengths = std::vector<LengthCount>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kIntervalDrop = 1.920729410347062;

void expect_interior(const FittedParameter& actual, const FittedParameter& expected) {
  EXPECT_TRUE(is_close(actual.value, expected.value));
  EXPECT_TRUE(is_close(actual.lower, expected.lower));
  EXPECT_TRUE(is_close(actual.upper, expected.upper));
  EXPECT_TRUE(is_close(actual.log_likelihood, expected.log_likelihood));
  EXPECT_FALSE(actual.on_boundary);
}

TEST(MaximumLikelihood, ThetaFromOnePermutation) {
  const FittedParameter expected{3.828765218037278, 0.8458166732697626, 17.12278044456232,
                                 -11.26224403217738};
  expect_interior(record_biased::fit(Lengths{{9, 1}}, 5), expected);
  expect_interior(ewens::fit(Lengths{{9, 1}}, 5), expected);
}

TEST(MaximumLikelihood, IntervalSurvivesAHugeLogLikelihood) {
  expect_interior(
      record_biased::fit(Lengths{{1'000'000'000'000'000'000, 1}}, 42),
      {0.999411889957473, 0.7221996533569917, 1.340681725177229, -4.044653167389282e19});
}

TEST(MaximumLikelihood, PoolsLengthsInAnyOrder) {
  const FittedParameter theta =
      record_biased::fit(Lengths{{1000, 3}, {50, 8}, {1, 7}, {100'000, 2}, {50, 12}}, 3000);
  EXPECT_TRUE(is_close(theta.value, 104.2835449720442));
  EXPECT_TRUE(is_close(theta.upper, 109.1658502407662));
  EXPECT_TRUE(is_close(theta.log_likelihood, -2113917.44555952));
  const FittedParameter q = mallows::fit(Lengths{{100, 2}, {30, 5}}, 9000);
  EXPECT_TRUE(is_close(q.value, 1.06664169361069));
  EXPECT_TRUE(is_close(q.lower, 1.054585008684723));
  EXPECT_TRUE(is_close(q.log_likelihood, -1017.761299997184));
}

TEST(MaximumLikelihood, OneInversionFromEitherEndGivesReciprocalEstimates) {
  // The greatest total is beyond 2^64.
  constexpr std::uint64_t kN = 4'000'000'001;
  const Lengths lengths = {{kN, 100}};
  const FittedParameter sorted = mallows::fit(lengths, 1);
  EXPECT_TRUE(is_close(sorted.value, 1 / 4e11, 1e-10));
  expect_interior(mallows::fit(lengths, __uint128_t{kN} * (kN - 1) * 50 - 1),
                  {1 / sorted.value, 1 / sorted.upper, 1 / sorted.lower, sorted.log_likelihood});
}

TEST(MaximumLikelihood, SortedDataGiveAnInfiniteTheta) {
  const FittedParameter estimate = record_biased::fit(Lengths{{9, 1}}, 9);
  EXPECT_TRUE(estimate.on_boundary);
  EXPECT_EQ(estimate.value, kInfinity);
  EXPECT_TRUE(is_close(estimate.lower, 16.10975181201314));
  EXPECT_EQ(estimate.upper, kInfinity);
  EXPECT_EQ(estimate.log_likelihood, 0);
}

TEST(MaximumLikelihood, OneRecordGivesThetaZero) {
  const FittedParameter estimate = record_biased::fit(Lengths{{3, 1}}, 1);
  EXPECT_TRUE(estimate.on_boundary);
  EXPECT_EQ(estimate.value, 0);
  EXPECT_EQ(estimate.lower, 0);
  EXPECT_TRUE(is_close((1 + estimate.upper) * (1 + estimate.upper / 2), std::exp(kIntervalDrop)));
  EXPECT_TRUE(is_close(estimate.log_likelihood, -std::numbers::ln2));
}

TEST(MaximumLikelihood, SortedAndReversedDataPutQOnTheBoundary) {
  const FittedParameter sorted = mallows::fit(Lengths{{2, 1}}, 0);
  const FittedParameter reversed = mallows::fit(Lengths{{2, 1}}, 1);
  EXPECT_TRUE(sorted.on_boundary && reversed.on_boundary);
  EXPECT_EQ(sorted.value, 0);
  EXPECT_EQ(reversed.value, kInfinity);
  EXPECT_TRUE(is_close(sorted.upper, std::expm1(kIntervalDrop)));
  EXPECT_TRUE(is_close(reversed.lower, 1 / sorted.upper));
  EXPECT_EQ(reversed.log_likelihood, 0);
}

TEST(MaximumLikelihood, RefusesDataThatCannotBeFitted) {
  EXPECT_THROW(record_biased::fit(Lengths{}, 0), BadInput);
  EXPECT_THROW(record_biased::fit(Lengths{{1, 5}}, 5), BadInput);
  EXPECT_THROW(record_biased::fit(Lengths{{0, 1}, {4, 1}}, 2), BadInput);
  EXPECT_THROW(record_biased::fit(Lengths{{4, 2}}, 1), BadInput);
  EXPECT_THROW(mallows::fit(Lengths{{4, 2}}, 13), BadInput);
  EXPECT_THROW(mallows::fit(Lengths{{1ULL << 63, 1000}}, 1), BadInput);
}

}  // namespace
}  // namespace foata
