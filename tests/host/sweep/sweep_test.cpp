#include "host/sweep/sweep.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "host/sweep/limits.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const ParameterInfo kCount{.name = "n", .kind = ParameterInfo::Count{1, 1'000'000'000}};
const ParameterInfo kReal{.name = "theta", .kind = RealRange{}};
const std::string kSweep = "foata sweep record-biased ";

TEST(SweepLists, RangesGoByDecadesOnesPointsStepsOrFactors) {
  EXPECT_THAT(expand_list(kCount, "1e2..3e4"), ElementsAre("1e2", "1000", "10000", "3e4"));
  EXPECT_THAT(expand_list(kCount, "2..5"), ElementsAre("2", "3", "4", "5"));
  EXPECT_THAT(expand_list(kCount, "10..1000:5"), ElementsAre("10", "32", "100", "316", "1000"));
  EXPECT_THAT(expand_list(kCount, "2^3..64:x2,7"), ElementsAre("2^3", "16", "32", "64", "7"));
  EXPECT_THAT(expand_list(kReal, "0.1..0.4:+0.1"), ElementsAre("0.1", "0.2", "0.3", "0.4"));
  EXPECT_THAT(expand_list(kReal, "0..1:3"), ElementsAre("0", "0.5", "1"));
}

TEST(SweepLists, OnlyNumbersAndChoicesAreSplit) {
  EXPECT_THAT(expand_list(kReal, "min(n,50), 2"), ElementsAre("min(n,50)", "2"));
  EXPECT_THAT(expand_list({.kind = ParameterInfo::Choice{}}, "a,b"), ElementsAre("a", "b"));
  EXPECT_THAT(expand_list({.kind = ParameterInfo::Text{}}, "6,12,12"), ElementsAre("6,12,12"));
}

TEST(SweepLists, BracketsHoldTheValuesOfAParameterThatIsAList) {
  const ParameterInfo blocks{.kind = ParameterInfo::Text{}};
  EXPECT_THAT(expand_list(blocks, "[2,3,5], [4, 4],[2,3,5]"), ElementsAre("2,3,5", "4, 4"));
  for (const std::string one : {"[2,3,5]", "[a]b[c]", "[1],[2]]", "[1],2"})
    EXPECT_THAT(expand_list(blocks, one), ElementsAre(one));
}

TEST(SweepLimits, FollowTheRegimeOfTheFormula) {
  const auto formula = [](const char* theta) {
    return known_limit("record-biased", {{"theta", theta}}, "first").value_or(Limit{}).formula;
  };
  EXPECT_EQ(formula("50"), "n/(theta+1)");
  EXPECT_EQ(formula("3*sqrt(n)"), "n/theta");
  EXPECT_EQ(formula("0.5*n+1"), "1+n/theta");
  EXPECT_EQ(formula("n^2"), "1");
  for (const char* unknown : {"0", "1/n", "n/log(n)"}) EXPECT_EQ(formula(unknown), "");
}

TEST(Growth, CorrectionTermsRecoverTheExponentAndTheRatio) {
  std::vector<GrowthPoint> points;
  for (double n = 100; n <= 1e6; n *= 10) {
    const double correction = std::pow(n, -1.0 / 3);
    const double mean = 2 * std::sqrt(n) * (1 - 0.9 * correction);
    points.push_back({n, mean, 1e-4 * mean, 1e6, correction, mean, std::sqrt(n)});
  }
  const Growth growth = fit_growth(points);
  EXPECT_NEAR(growth.successive[0].sampled.value, std::log10(points[1].mean / points[0].mean),
              1e-12);
  EXPECT_NEAR(growth.successive[0].sampled.margin, 1.96e-4 * std::sqrt(2) / std::log(10), 1e-8);
  EXPECT_GT(growth.exponents[0].answer.value, 0.52);
  EXPECT_GT(growth.exponents[0].chi_square, 1000);
  EXPECT_NEAR(growth.exponents[3].answer.value, 0.5, 2e-5);
  EXPECT_NEAR(growth.ratios[1].answer.value, 2, 1e-10);
  EXPECT_GT(growth.ratios[3].answer.margin, growth.ratios[1].answer.margin);
}

TEST(Growth, IntervalsCoverTheExactSlope) {
  constexpr int kSeeds = 200;
  int covered = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    const Sweep done = sweep({{.model = "record-biased",
                               .parameters = {{"n", "10,30,100"}, {"theta", "2"}},
                               .statistics = {"descents"},
                               .samples = 400,
                               .seed = seed,
                               .execution = {.threads = 1}}});
    const Slope& slope = done.courses.at(0).growth.value().overall;
    covered += std::abs(slope.sampled.value - slope.exact.value()) <= slope.sampled.margin;
  }
  EXPECT_NEAR(covered, 0.95 * kSeeds, 9);
}

using SweepCommand = test::ProgramTest;

TEST_F(SweepCommand, APointDependsOnItsValuesAloneAndRunRepeatsIt) {
  const std::string common = " --samples 2000 --seed 5";
  const Json many = json_of(kSweep + "--n 10..1000 --theta 1,n^0.5 --threads 3" + common)["points"];
  const Json one =
      json_of(kSweep + "--n 1e2 --theta 10 --grid 2 --threads 1" + common)["points"][0];
  ASSERT_EQ(many.size(), 6);
  std::set<std::string> seeds;
  for (const Json& point : many) seeds.insert(point["seed"].get<std::string>());
  EXPECT_EQ(seeds.size(), 6);
  const Json repeated =
      json_of("foata run record-biased --n 100 --theta 10 --samples 2000 --seed " +
              one["seed"].get<std::string>());
  for (const char* name : {"records", "inversions"}) {
    const Json& statistic = many[4]["statistics"][name];
    EXPECT_EQ(statistic["mean"], one["statistics"][name]["mean"]);
    EXPECT_EQ(statistic["variance"], repeated["statistics"][name]["variance"]);
    EXPECT_LT(std::abs(statistic["deviation"].get<double>()), test::kMostDeviations);
  }
  EXPECT_EQ(many[4]["statistics"]["inversions"]["limit"], 2500);
}

TEST_F(SweepCommand, SavesATidyTableAndAFigure) {
  const test::Outcome outcome =
      shell(kSweep +
            "--n 1,4 --theta 0 --samples 10 --seed 1 --claim 'first ~ min(n,2)' "
            "-o table.csv --plot figure.svg");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("first; limit min(n,2)"));
  EXPECT_THAT(read("table.csv"), StartsWith("model,n,theta,"));
  EXPECT_THAT(read("table.csv"), HasSubstr(",first,4,0,0,4,0,2,\"min(n,2)\",10,0,"));
  EXPECT_THAT(read("figure.svg"), HasSubstr("first / limit"));
}

TEST_F(SweepCommand, EndsByPrecisionOrByTime) {
  const Json precise = json_of(kSweep + "--n 10,100 --theta 1 --stats records --target-error 0.01");
  for (const Json& point : precise["points"]) {
    EXPECT_EQ(point["ended_by"], "target-error");
    EXPECT_LE(point["statistics"]["records"]["standard_error"], 0.01);
  }
  EXPECT_EQ(json_of(kSweep + "--n 10,100 --theta 1 --time-limit 0.6")["points"][0]["ended_by"],
            "time-limit");
}

TEST_F(SweepCommand, AnInterruptKeepsTheFinishedPoints) {
  const test::Outcome outcome = shell("timeout --preserve-status -s INT 1.5 " + kSweep +
                                      "--n 10,20,1e9 --theta 1 --samples 1e4 --backend cpu --json");
  EXPECT_EQ(outcome.code, 130);
  const Json document = Json::parse(outcome.out);
  EXPECT_EQ(document["complete"], false);
  EXPECT_EQ(document["planned_points"], 3);
  EXPECT_EQ(document["points"][1]["samples"], 10'000);
}

TEST_F(SweepCommand, GoesOverFilesAndWritesOverNone) {
  write("a.csv", "0.5,0.5\n0.5,0.5\n");
  write("b.csv", "0.9,0.1\n0.5,0.5\n");
  const std::string command = "foata sweep markov --matrix '[a.csv],[b.csv]' --steps 3 --samples 9";
  EXPECT_EQ(json_of(command)["points"].size(), 2);
  expect_refusal(command + " -o b.csv", {"input", "b.csv"});
}

TEST_F(SweepCommand, RefusesABadPointBeforeAnyWork) {
  const std::string endless = kSweep + "--samples 1e15 ";
  expect_refusal(endless + "--n 100,1e12 --theta 1", {"--n", "1e12"});
  expect_refusal(endless + "--n 10,100 --theta 50-n", {"--theta", "-50"});
  expect_refusal(endless + "--n 10, --theta 1", {"--n"});
  expect_refusal(endless + "--n 100..10 --theta 1", {"--n", "increasing"});
  expect_refusal(endless + "--n 10..100:x1 --theta 1", {"--n", "factor"});
  expect_refusal(endless + "--n 10 --theta 0..100", {"--theta", "step"});
  expect_refusal(endless + "--n 1..1e9:+1 --theta 1", {"at most 10000"});
  expect_refusal(endless + "--n 1..200:+1 --theta 1..200:+1", {"at most 10000"});
  expect_refusal(endless + "--n 10 --theta 1 --correction 1/m", {"--correction"});
  expect_refusal(endless + "--n 10 --theta 1 -o table.xlsx", {".csv"});
  EXPECT_THAT(files(), ElementsAre());
}

}  // namespace
}  // namespace foata
