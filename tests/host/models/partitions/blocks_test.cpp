#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "host/driver/exact.hpp"
#include "host/driver/job.hpp"
#include "host/request/number_list.hpp"
#include "host/theory/partitions/birth_death.hpp"
#include "host/verify/estimate.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using Blocks = ProgramTest;

Result exact_of(const std::string& words) { return exact(request_of(words, 1)); }

void expect_exact_mean(const std::string& words, double mean) {
  EXPECT_NEAR(exact_of(words).statistics[0].exact.value().mean, mean, 1e-9 * mean) << words;
}

void expect_exact_series(const Result& result) {
  std::size_t compared = 0;
  for (const Series& series : result.series) {
    for (std::size_t k = 0; k < series.exact.size(); ++k, ++compared) {
      EXPECT_NEAR(series.mean[k], series.exact[k],
                  kMostDeviations * series.standard_error[k] + 1e-4)
          << series.name << ' ' << k;
    }
  }
  EXPECT_GT(compared, 0);
}

TEST(UpDown, HasTheExactValuesOfFullTransitionMatrices) {
  expect_exact_mean("up-down --blocks 3,7 --steps 50", 0.13653922264);
  expect_exact_mean("up-down --blocks 2,3,5 --steps 50 --order up-down", 0.2477109506);
  expect_exact_mean("up-down --blocks 2,3,5", 65.428571429);
  expect_exact_mean("up-down --n 100 --blocks 0.2,0.3,0.5 --order up-down", 7774.8104474);
}

TEST(UpDown, TenThousandStepsOfAHundredPointsAreHalfAUnitOfTheBesselClock) {
  const Result result =
      run(request_of("up-down --blocks 50,50 --order up-down --steps 1e4 --sampler steps", 20'000));
  EXPECT_NEAR(result.statistics[0].exact.value().mean / 2, 0.034504, 5e-7);
  expect_exact_moments(result);
}

TEST(UpDown, MatchesItsTheoryInBothOrdersForFewBlocksAndMany) {
  for (const std::string way : {"down-up --sampler steps", "up-down --sampler steps",
                                "down-up --sampler leaps", "up-down --sampler leaps"}) {
    for (const std::string blocks :
         {"2,3,5", "2,0,5 --weights 0.5,1,2", "6,1,1,2,1", "3,1,1,1,1,2,1,1,1,1",
          "3,1,1,1,1,2,0,1,1,1 --weights 2,0,1,0.1,0,0,3,0,0,1"}) {
      const std::string words = fmt::format(
          "up-down --steps 40 --observe 4 --stats all --order {} --blocks {}", way, blocks);
      SCOPED_TRACE(words);
      const Result result = run(request_of(words, 100'000));
      expect_exact_moments(result);
      expect_exact_series(result);
    }
    expect_exact_moments(run(request_of(
        "up-down --blocks 2,3,5 --stats first_loss_time,fixation_time,survivor --order " + way,
        300'000)));
  }
}

// No formula gives these means, which tie the passages to each other and to the last state.
TEST(UpDown, LeapsGiveTheJointLawOfSteps) {
  constexpr uint64_t kSamples = 200'000;
  for (const std::string blocks : {"2,3,1,2", "2,1,1,1,1,1,1,1,1"}) {
    std::array<double, 3> difference{};
    std::array<double, 3> variance{};
    for (const double sign : {-1, 1}) {
      std::array<double, 3> means{};
      for (const auto& row : sample_values(request_of(
               fmt::format("up-down --steps 40 --stats first_loss_time,fixation_time,first_share "
                           "--blocks {} --sampler {} --first-sample {}",
                           blocks, sign < 0 ? "steps" : "leaps", sign < 0 ? 0 : kSamples),
               kSamples))) {
        const auto loss = static_cast<double>(std::min<uint64_t>(row[0], 41));
        const auto fixation = static_cast<double>(std::min<uint64_t>(row[1], 41));
        const auto first = static_cast<double>(row[2]);
        const std::array products{loss * fixation, loss * first * first, fixation * first};
        for (std::size_t k = 0; k < products.size(); ++k) {
          means.at(k) += products.at(k) / kSamples;
          variance.at(k) += products.at(k) * products.at(k) / kSamples;
        }
      }
      for (std::size_t k = 0; k < means.size(); ++k) {
        difference.at(k) += sign * means.at(k);
        variance.at(k) -= means.at(k) * means.at(k);
      }
    }
    for (std::size_t k = 0; k < difference.size(); ++k) {
      EXPECT_NEAR(difference.at(k), 0, kMostDeviations * std::sqrt(variance.at(k) / kSamples))
          << blocks << ' ' << k;
    }
  }
}

TEST(UpDown, LeapsToFixationFromAHundredThousandPoints) {
  expect_exact_moments(run(request_of("up-down --n 1e5 --blocks 2,3,5", 960)));
}

TEST(UpDown, TheOtherOrderFailsTheSameTest) {
  const Summary sampled =
      run(request_of("up-down --blocks 8,12,20 --order up-down --steps 800", 100'000))
          .statistics[0]
          .sampled.value();
  const double other =
      exact_of("up-down --blocks 8,12,20 --steps 800").statistics[0].exact.value().mean;
  EXPECT_GT(std::abs(sampled.mean.value() - other),
            kMostDeviations * sampled.standard_error.value());
}

TEST(UpDown, TendsToTheDirichletMultinomialLaw) {
  const Result result =
      exact_of("up-down --blocks 0,4 --weights 1 --steps 500 --stats first_share");
  EXPECT_THAT(result.statistics[0].law.value().probabilities,
              Pointwise(DoubleNear(1e-12), std::vector(5, 0.2)));
}

TEST(UpDown, LeadingBitsDecideAsAllTheBitsDoAtAnySizeAndWeight) {
  std::mt19937 random(1);
  const auto spread = [&](double least, double most) {
    return std::pow(10, std::uniform_real_distribution(least, most)(random));
  };
  for (uint32_t trial = 0; trial < 24; ++trial) {
    std::string blocks = "1";
    std::string weights = std::to_string(spread(-3, 8));
    for (uint32_t block = 0; block <= trial % 7; ++block) {
      blocks += ',' + std::to_string(spread(-2, 2));
      weights += ',' + std::to_string(spread(-3, trial % 2 == 0 ? 1 : 8));
    }
    const std::string words = fmt::format(
        "up-down --sampler steps --steps 500 --n {:.0f} --blocks {} --weights {} --order {}",
        spread(0.4, 9), blocks, weights, trial % 3 == 0 ? "up-down" : "down-up");
    expect_agreement({words, 400, true}, {{.backend = BackendKind::cpu}});
  }
}

TEST(UpDown, LeadingBitsPickThePairThatAllTheBitsDo) {
  std::mt19937 random(1);
  for (uint32_t trial = 0; trial < 16; ++trial) {
    const double n =
        trial == 0 ? 1e7 : std::pow(10, std::uniform_real_distribution(0.4, 7.0)(random));
    const std::string words = fmt::format(
        "up-down --sampler steps --steps 499 --stats all --n {:.0f} --blocks {} --order {}", n,
        trial % 4 == 3 ? "1,2" : fmt::format("{},9,{}", random() % 20, trial),
        trial % 3 == 0 ? "up-down" : "down-up");
    expect_agreement({words, 400}, {{.backend = BackendKind::cpu}});
  }
}

TEST(ThreeMasses, HasTheExitLawsOfALinearSolve) {
  const Result unrooted = exact_of("three-masses --blocks 8,12,20");
  EXPECT_NEAR(unrooted.statistics[0].exact.value().mean, 287.46467505, 1e-7);
  EXPECT_THAT(series_of(unrooted, "exit_block_law").exact,
              Pointwise(DoubleNear(1e-10), {0.55622711652, 0.31603044559, 0.1277424379}));
  const Result rooted = exact_of("three-masses --blocks 2,3,5 --tree rooted");
  EXPECT_NEAR(rooted.statistics[0].exact.value().mean, 17.287928547, 1e-8);
  EXPECT_THAT(series_of(rooted, "exit_block_law").exact,
              Pointwise(DoubleNear(1e-10), {0.6170811813, 0.3829188187, 0.0}));
}

TEST(ThreeMasses, MatchesItsTheory) {
  for (const std::string tree : {"unrooted", "rooted"}) {
    const std::string words = "three-masses --blocks 2,3,5 --tree " + tree;
    expect_exact_moments(run(request_of(words, 300'000)));
    expect_exact_series(run(request_of(words + " --steps 30 --observe 6", 100'000)));
  }
}

TEST(BirthDeath, HasTheExactValuesOfTheForwardEquation) {
  const Result result = exact_of("birth-death --blocks 10 --weights 1.7 --time 5");
  EXPECT_NEAR(result.statistics[0].exact.value().mean, 18.5, 1e-12);
  EXPECT_NEAR(result.statistics[0].exact.value().variance.value(), 151, 1e-10);
  EXPECT_NEAR(result.statistics[1].exact.value().mean, 1 - 0.0076794552477, 1e-11);
}

TEST(BirthDeath, ANegativeWeightHasTheLawOfAMatrixExponential) {
  const Moments size = BirthDeathLaw{4, -0.5}.size(3);
  EXPECT_NEAR(size.mean, 2.76967159547, 1e-9);
  EXPECT_NEAR(size.variance.value(), 17.0730571684, 1e-8);
  EXPECT_NEAR((BirthDeathLaw{1, -0.99}.lifetime_cdf(2)), 0.86260016208, 1e-9);
  EXPECT_NEAR((BirthDeathLaw{1, -0.5}.lifetime_cdf(1e-3)), 0.00099925054, 1e-10);
  EXPECT_NEAR((BirthDeathLaw{1e9, -0.5}.lifetime_cdf(1e9)), 0.57240670447, 1e-9);
}

TEST(BirthDeath, MatchesItsTheoryForFewBlocksAndMany) {
  for (const std::string blocks : {"2,3", "4 --weights -0.5", "0,2,1 --weights 0.4,-0.9,2",
                                   "1,1,1,1,1,1,1,1,1 --weights -0.25", "3,1,1,1,0,1,1,1,2",
                                   "4,0,1,1,2,1,1,0,1 --weights -0.9,0.4,0,-0.2,2,0,-0.5,-0.5,0"}) {
    SCOPED_TRACE(blocks);
    const Result result =
        run(request_of("birth-death --time 3 --observe 3 --stats all --blocks " + blocks, 100'000));
    expect_exact_moments(result);
    expect_exact_series(result);
  }
}

TEST(BirthDeath, LeapsMatchTheTheoryAndTheEvents) {
  for (const std::string blocks :
       {"2,3", "0,40,1 --weights 0.4,0,2", "1,0,1,5,1,1,1,1,1 --weights 0.25"}) {
    SCOPED_TRACE(blocks);
    const std::string words =
        "birth-death --time 3 --observe 3 --stats size,blocks,heterozygosity --blocks " + blocks;
    const Result leapt = run(request_of(words + " --sampler leaps", 100'000));
    expect_exact_moments(leapt);
    expect_exact_series(leapt);
    const Summary one = leapt.statistics[2].sampled.value();
    const Summary other =
        run(request_of(words + " --sampler steps", 100'000)).statistics[2].sampled.value();
    EXPECT_NEAR(
        one.mean.value(), other.mean.value(),
        kMostDeviations * std::hypot(one.standard_error.value(), other.standard_error.value()));
  }
}

TEST(BirthDeath, AGranuleOfLeapsIsBriefHoweverManyTheBlocks) {
  const Job job(request_of("birth-death --n 1e6 --k 1e4 --time 1e4 --observe 1e4 --stats size", 1),
                Product::tallies, 1, BinSource::given);
  const Plan plan = job.experiment().plan(job.demand(1, 0));
  EXPECT_LT(plan.passes.at(0).step_nanoseconds * kStepGranule, 1e6);
  EXPECT_GT(plan.cpu_seconds(), 1);
}

TEST(BirthDeath, OnTheClockTauLosesHeterozygosityAsTheChainDoes) {
  const Summary sampled =
      run(request_of("birth-death --blocks 20,30,50 --clock tau --time 0.1", 20'000))
          .statistics[0]
          .sampled.value();
  EXPECT_NEAR(sampled.mean.value(), 0.62 * std::exp(-0.2), 0.006);
}

TEST(BirthDeath, MoreRoomContinuesTheTrajectoriesThatWereCutShort) {
  const std::string words = "birth-death --blocks 5,5 --time 20 --stats size,events";
  const auto whole = sample_values(request_of(words, 2000));
  for (const std::string limit : {" --events 300", " --capacity 25"}) {
    const auto limited = sample_values(request_of(words + limit, 2000));
    uint64_t cut = 0;
    for (std::size_t s = 0; s < whole.size(); ++s) {
      const bool is_cut = limited[s][0] == kUnfinished;
      cut += is_cut;
      EXPECT_TRUE(is_cut || limited[s] == whole[s]);
      EXPECT_TRUE(limit != " --events 300" || is_cut == (whole[s][1] > 300));
    }
    const Result result = run(request_of(words + limit, 2000));
    EXPECT_GT(cut, 100);
    EXPECT_EQ(result.statistics[0].sampled.value().unfinished, cut);
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("cut short")));
  }
}

TEST(NumberList, ReadsListsAsPeopleTypeThem) {
  for (const char* text : {"1,2.5,3", " 1, 5/2, 3 ", "(1, 2.5, 3)", "[1 2.5  3]", "1;2.5;(1+2)"}) {
    EXPECT_THAT(parse_reals("weights", text, {}), ElementsAre(1, 2.5, 3)) << text;
  }
  EXPECT_THAT(parse_reals("weights", "(1 + 2) / (1 + 1)", {}), ElementsAre(1.5));
}

TEST_F(Blocks, SharesOutThePoints) {
  EXPECT_EQ(shell("foata sample up-down --n 10 --blocks 1,1,1 --steps 0 --samples 1").out,
            "4 3 3\n");
  EXPECT_EQ(shell("foata sample up-down --n 10 --blocks .7,.1,.2 --steps 0 --samples 1").out,
            "7 1 2\n");
}

TEST_F(Blocks, DrawsPathsInTheTriangle) {
  ASSERT_EQ(shell("foata sample three-masses --blocks 20,30,50 --steps 999 --path 50 --samples 2 "
                  "--plot a.svg")
                .code,
            0);
  EXPECT_THAT(read("a.svg"), HasSubstr("block1 alone"));
}

TEST_F(Blocks, RefusesBadInput) {
  expect_refusal("foata run up-down --blocks 0.2,0.8", {"--blocks", "--n"});
  expect_refusal("foata run up-down --blocks 5", {"--blocks", "from 2"});
  expect_refusal("foata run up-down --blocks 5,,5", {"--blocks"});
  expect_refusal("foata run up-down --blocks 0,1", {"2 points"});
  expect_refusal("foata run up-down --blocks 1e9,1e9", {"at most 1e9"});
  expect_refusal("foata run up-down --k 3", {"--n and --k"});
  expect_refusal("foata run up-down --blocks 5,5 --weights 1", {"--steps"});
  expect_refusal("foata run up-down --blocks 5,5 --observe 3", {"--observe needs --steps"});
  expect_refusal("foata run up-down --blocks 5,5 --weights 1,2,3 --steps 9", {"--weights", "2"});
  expect_refusal("foata run up-down --blocks 5,5 --weights 1 --steps 9 --stats survivor",
                 {"refill"});
  expect_refusal("foata run three-masses --blocks 5,5,0", {"block 3", "rooted"});
  expect_refusal("foata run birth-death --blocks 5 --time 1 --sampler leaps --stats lifetime",
                 {"--sampler leaps", "die"});
  expect_refusal("foata run birth-death --n 2e7 --k 9 --time 1 --stats events",
                 {"8 blocks", "1e7"});
  const Outcome leapt = shell("foata sample birth-death --n 1e9 --k 9 --time 1e6 --check 1");
  EXPECT_EQ(leapt.code, 0);
  EXPECT_THAT(leapt.err, testing::Not(testing::HasSubstr("cut short")));
  expect_refusal("foata run birth-death --blocks 5 --weights -1 --time 1", {"--weights", "-1"});
  expect_refusal("foata run birth-death --blocks 5 --time 1 --capacity 5", {"--capacity", "6"});
}

}  // namespace
}  // namespace foata::test
