#include "foata/models/permutations/record_biased.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

#include "host/reference/permutations/statistics.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/forced_stream.hpp"
#include "tests/support/permutation_law.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

constexpr std::array kSizes{2U, 100U, 1400U, 100'000U, 8'000'000U, 16'000'000U, 4'000'000'000U};
constexpr std::array kThetas{0.0,     1e-300, 0.1, 1.0,  50.0, 136.0,
                             1e5 / 3, 5e6,    2e9, 4e12, 1e13, 1e300};

TEST(RecordBiasedCode, SurvivesTheSmallestAndTheLargestWords) {
  for (const uint32_t n : kSizes) {
    for (const double theta : kThetas) {
      for (const ForcedStream stream : {ForcedStream{0, 0}, {0, ~0U}, {~0U, 0}, {~0U, ~0U}}) {
        for (const uint32_t step : {0U, n / 2, n - 1})
          expect_exact_block(RecordBiasedCode(n, theta), stream, step);
      }
    }
  }
}

// Random words meet a boundary too rarely to test the doubt, so these are placed on either side of
// one.
TEST(RecordBiasedCode, IsExactOnBothSidesOfEveryBoundary) {
  std::mt19937_64 random(5);
  for (const uint32_t n : kSizes) {
    for (const double theta : kThetas) {
      const RecordBiasedCode code(n, theta);
      for (int trial = 0; trial < 300; ++trial) {
        const uint32_t step = trial % 2 == 0 ? n - 1 : low(1 + random() % (n - 1));
        const long double total = theta + static_cast<long double>(step);
        long double boundary = static_cast<long double>(1 + random() % step) / total;
        if (code.draws_per_word() == 2 && step % 2 == 1)
          boundary = (boundary + low(random() % step)) / (total - 1);
        const auto nearest = static_cast<uint64_t>(std::min(boundary * 0x1p64L, 0x1p64L - 1));
        const uint64_t distance = random() >> (28 + random() % 36);
        for (const uint64_t fraction : {nearest - distance, nearest + distance}) {
          expect_exact_block(code, {high(fraction), low(fraction)}, step);
        }
      }
    }
  }
}

double fit_to_theta(uint32_t n, double sampled, double claimed) {
  return fit_of_permutations(
      fmt::format("record-biased --n {} --theta {}", n, sampled), n,
      [&](reference::PermutationView sigma) {
        return std::pow(claimed, static_cast<double>(reference::measure("records", sigma) - 1));
      });
}

TEST(RecordBiased, WholePermutationsHaveTheEnumeratedLaw) {
  for (uint32_t n = 2; n <= 6; ++n) {
    for (const double theta : {0.0, 1.0 / 3, 1.0, 2.0, 7.5})
      EXPECT_GT(fit_to_theta(n, theta, theta), kFalseAlarm) << n << ' ' << theta;
  }
}

TEST(RecordBiased, ASlightlyWrongThetaFailsThatTest) {
  EXPECT_LT(fit_to_theta(4, 2.06, 2), kFalseAlarm);
}

TEST(RecordBiased, HasTheExactMoments) {
  for (const char* theta : {"0.2", "1", "50", "500", "1e4", "1e7"}) {
    expect_exact_moments(
        run(request_of(std::string("record-biased --n 100 --theta ") + theta, 1'000'000)));
  }
  expect_exact_moments(run(request_of("record-biased --n 1e5 --theta 0.5*n", 2000)));
  expect_exact_moments(run(request_of("record-biased --n 1e6 --theta 2e7", 1000)));
}

TEST(RecordBiased, ThetaZeroPutsNFirst) {
  for (const char* theta : {"0", "1e-300"}) {
    const Result result =
        run(request_of(std::string("record-biased --n 10 --theta ") + theta, 100'000));
    EXPECT_EQ(result.statistics[0].sampled->max, 1);
    EXPECT_NEAR(result.statistics[1].sampled->mean.value(), 5, 0.02);
    EXPECT_NEAR(result.statistics[2].sampled->mean.value(), 27, 0.1);
    EXPECT_EQ(result.statistics[3].sampled->min, 10);
  }
}

// A step's chance of 1e-9 is a few units of 2^-32.
TEST(RecordBiased, VeryRareExceptionsComeAtTheirRate) {
  const Result result =
      run(request_of("record-biased --n 100 --theta 5e10 --stats records", 100'000'000));
  const auto& counts = result.statistics[0].sampled->histogram.counts;
  ASSERT_EQ(counts.size(), 2);
  EXPECT_NEAR(static_cast<double>(counts[0]), 9.9, 9);
}

TEST(RecordBiased, FewLongSamplesEqualMany) {
  const Request request =
      request_of("record-biased --n 2e7 --theta 3.5 --stats records,descents,inversions,first", 24);
  Request two = request;
  two.samples = 2;
  auto many = sample_values(on(request, {.backend = BackendKind::cpu, .threads = 1}));
  many.resize(2);
  EXPECT_EQ(sample_values(two), many);
}

TEST(RecordBiased, SampleGivesThePermutationsThatRunMeasures) {
  for (const char* n : {"50", "700"}) {
    Request request = request_of(
        std::string("record-biased --theta 4 --stats records,descents,inversions,first --n ") + n,
        60);
    const auto values = sample_values(request);
    const Objects permutations = sample_objects(request);
    for (uint64_t s = 0; s < values.size(); ++s) {
      for (std::size_t c = 0; c < 4; ++c)
        EXPECT_EQ(values[s][c], reference::measure(request.statistics[c], permutations[s]));
    }
    request.first_sample = 59;
    request.samples = 1;
    EXPECT_TRUE(std::ranges::equal(sample_objects(request)[0], permutations[59]));
  }
}

TEST(RecordBiased, SamplesNeitherRepeatNorEchoTheirNeighbours) {
  constexpr uint32_t kN = 100;
  constexpr uint64_t kSamples = 40'000;
  Request request = request_of("record-biased --n 100 --theta 1", kSamples);
  std::set<std::vector<uint32_t>> beginnings;
  for (const uint64_t seed : {1U, 2U}) {
    request.seed = seed;
    const Objects all = sample_objects(request);
    for (uint64_t s = 0; s < kSamples; ++s) beginnings.emplace(all[s].begin(), all[s].begin() + 12);
    for (uint32_t shift = 0; shift < kN; ++shift) {
      double sum = 0;
      for (uint64_t s = 0; s + 1 < kSamples; ++s) {
        sum += (all.words[s * kN + 50] - 50.5) * (all.words[(s + 1) * kN + shift] - 50.5);
      }
      EXPECT_LT(std::abs(sum / 833.25 / std::sqrt(kSamples)), 5) << shift;
    }
  }
  EXPECT_EQ(beginnings.size(), 2 * kSamples);
}

// If this fails, a seed has come to mean something else: raise kStreamVersion.
TEST(RecordBiased, TheStreamIsStable) {
  static_assert(kStreamVersion == 2);
  EXPECT_EQ(sample_objects(request_of("record-biased --n 9 --theta 2", 1)).words,
            (std::vector<uint32_t>{3, 7, 6, 4, 1, 8, 2, 5, 9}));
  EXPECT_EQ(sample_objects(request_of("record-biased --n 9 --theta 2.5", 1)).words,
            (std::vector<uint32_t>{4, 5, 1, 3, 6, 8, 9, 7, 2}));
}

TEST(Grid, SplitsMassByArea) {
  const GridMass thirds =
      run(request_of("record-biased --n 10 --theta 2 --grid 3", 100)).grid.value();
  for (uint32_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(thirds.mass[3 * k] + thirds.mass[3 * k + 1] + thirds.mass[3 * k + 2], 1.0 / 3,
                1e-15);
    EXPECT_NEAR(thirds.mass[k] + thirds.mass[k + 3] + thirds.mass[k + 6], 1.0 / 3, 1e-15);
  }
  EXPECT_EQ(run(request_of("record-biased --n 1 --theta 2 --grid 4", 5)).grid.value().mass,
            std::vector(16, 1.0 / 16));
}

TEST(Grid, IsIndexedByPositionThenValue) {
  const GridMass grid =
      run(request_of("record-biased --n 100 --theta 50 --grid 4", 200'000)).grid.value();
  EXPECT_NEAR(grid.mass[1], 0.113550508059, 3e-4);
  EXPECT_NEAR(grid.mass[4], 0.0419463087248, 3e-4);
}

TEST(RecordBiased, RandomRequestsAgreeWithTheReference) {
  std::mt19937_64 random(6);
  for (int trial = 0; trial < 150; ++trial) {
    const uint64_t n = 1 + random() % (uint64_t{2} << (random() % 12));
    const double theta =
        std::ldexp(static_cast<double>(random() % 1000), static_cast<int>(random() % 30) - 10);
    const bool objects = trial % 3 == 0;
    const std::string grid = objects ? "" : fmt::format(" --grid {}", 1 + random() % 140);
    expect_agreement({fmt::format("record-biased --n {} --theta {} --first-sample {}{}", n, theta,
                                  random() / 2, grid),
                      1 + random() % 60, objects},
                     {{.backend = BackendKind::cpu}});
  }
}

}  // namespace
}  // namespace foata::test
