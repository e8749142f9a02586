#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace foata {
namespace {

using testing::HasSubstr;
using Compare = test::ProgramTest;

const std::string kBiased = " record-biased --n 30 --theta 5 --seed 3 --samples 2000 ";

TEST_F(Compare, CountsTheSignsOfTheDifferences) {
  const Json result = json_of("foata compare" + kBiased + "--stats records --versus theta=n/5");
  EXPECT_EQ(result.at("versus").at("parameters").at("theta"), 6);
  // A step that is a record stays one when theta grows.
  const Json& signs = result.at("versus").at("signs").at("records");
  EXPECT_EQ(signs.at("greater"), 0);
  EXPECT_EQ(signs.at("less").get<int>() + signs.at("equal").get<int>(), 2000);
  const Json& difference = result.at("statistics").at("records_difference");
  EXPECT_EQ(difference.at("histogram").at("counts").back(), signs.at("equal"));
  EXPECT_LT(std::abs(difference.at("deviation").get<double>()), 4);
  EXPECT_GT(difference.at("reduction").at("gain"), 5);
}

TEST_F(Compare, FindsNoDifferenceBetweenEqualSettings) {
  const Json result = json_of("foata compare bin-packing --n 50 --samples 100 --versus n=50");
  for (const char* name : {"bins_difference", "empty_space_difference"}) {
    EXPECT_EQ(result.at("statistics").at(name).at("mean"), 0);
    EXPECT_EQ(result.at("statistics").at(name).at("reduction").at("gain"), "Infinity");
  }
}

TEST_F(Compare, TurnsAFlagOnOrOff) {
  write("items.txt", "6\n6\n4\n4\n");
  const std::string command =
      "foata compare bin-packing --items items.txt --capacity 10 --stats bins --samples 99 --seed "
      "1 ";
  const auto signs = [&](const std::string& options) {
    return json_of(command + options).at("versus").at("signs").at("bins");
  };
  EXPECT_GT(signs("--versus shuffle").at("less"), 0);
  EXPECT_EQ(signs("--shuffle --versus shuffle=false").at("greater"),
            signs("--versus shuffle").at("less"));
}

TEST_F(Compare, ShowsEstimatorsThatRunRepeats) {
  const Json table =
      json_of("foata compare" + kBiased + "--stats lis --antithetic --control records");
  const Json& estimators = table.at("statistics").at("lis").at("estimators");
  EXPECT_EQ(estimators.size(), 7);
  EXPECT_EQ(estimators.back().at("name"), "combined");
  EXPECT_TRUE(table.at("left_out").contains("conditional mean"));
  for (const Json& estimator : estimators) {
    const Json alone = json_of("foata run" + kBiased + "--stats lis " +
                               estimator.at("options").get<std::string>());
    for (const char* member : {"mean", "standard_error"})
      EXPECT_EQ(estimator.at(member), alone.at("statistics").at("lis").at(member)) << estimator;
  }
}

TEST_F(Compare, DrawsAndSavesBothKindsOfComparison) {
  const test::Outcome outcome =
      shell("foata compare" + kBiased + "--stats lis -o a.json && foata plot a.json -o a.svg && " +
            "foata compare" + kBiased + "--stats lis --versus n=31 --estimators -o b.csv && " +
            "foata compare" + kBiased + "--stats lis --versus n=31 --plot c.svg");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(read("a.svg"), HasSubstr("Latin hypercubes"));
  EXPECT_THAT(read("b.csv"), HasSubstr("lis_difference,antithetic pairs,"));
  EXPECT_THAT(read("c.svg"), HasSubstr("lis difference"));
}

TEST_F(Compare, ReportsALossAsOne) {
  EXPECT_THAT(shell("foata run" + kBiased + "--stats lis --control inversions=1").out,
              HasSubstr("(a loss)"));
}

TEST_F(Compare, WorksAtEveryPointOfASweep) {
  const std::string options =
      " --theta 5 --versus theta=6 --antithetic --stats records --samples 500";
  const Json sweep = json_of("foata sweep record-biased --n 10,30 --seed 1" + options);
  const Json& point = sweep.at("points").at(1);
  const Json alone = json_of("foata run record-biased --n 30 --seed " +
                             point.at("seed").get<std::string>() + options);
  EXPECT_EQ(point.at("statistics").at("records_difference").at("reduction"),
            alone.at("statistics").at("records_difference").at("reduction"));
  EXPECT_THAT(shell("foata sweep record-biased --n 10,30 -o t.csv" + options).out,
              testing::Not(HasSubstr("nan")));
  EXPECT_THAT(read("t.csv"), HasSubstr(",estimator,degrees_of_freedom,gain\n"));
}

TEST_F(Compare, ShardsAndExtensionsGiveTheWholeRun) {
  const std::string command =
      "foata compare bin-packing --n 20 --versus n=21 --stratify words --control weight_sum --seed "
      "5";
  const Json whole = json_of(command + " --samples 1000");
  ASSERT_EQ(
      shell("for k in 1 2 3; do " + command + " --samples 1000 --shard $k/3 -o $k.json; done && " +
            command + " --samples 100 --checkpoint saved")
          .code,
      0);
  for (const Json& joined : {json_of("foata merge 3.json 1.json 2.json"),
                             json_of(command + " --samples 1000 --checkpoint saved")}) {
    EXPECT_EQ(joined.at("samples"), 1008);
    EXPECT_EQ(joined.at("statistics"), whole.at("statistics"));
    EXPECT_EQ(joined.at("versus"), whole.at("versus"));
  }
}

TEST_F(Compare, RefusesWhatCannotWorkByName) {
  const std::string run = "foata run" + kBiased;
  expect_refusal(run + "--control lis", {"lis", "no exactly known mean"});
  expect_refusal(run + "--control recrods", {"recrods", "records"});
  expect_refusal(run + "--control records=x", {"records=x"});
  expect_refusal(run + "--control records,records", {"twice"});
  expect_refusal(run + "--antithetic --stratify words", {"--antithetic", "--stratify"});
  expect_refusal(run + "--antithetic --first-sample 3", {"multiple of 2"});
  expect_refusal(run + "--strata 4", {"--stratify"});
  expect_refusal(run + "--stratify word:2 --strata 6", {"2, 4, 8 or 16"});
  expect_refusal(run + "--stratify word:x", {"word:J"});
  expect_refusal(run + "--stratify lis", {"exact law", "lis"});
  expect_refusal(run + "--conditional", {"no conditional mean"});
  expect_refusal(run + "--versus q=2", {"--versus", "'q'"});
  expect_refusal(run + "--versus theta=-1", {"--versus", "theta"});
  expect_refusal(run + "--versus theta=1 --versus theta=2", {"twice"});
  expect_refusal(run + "--versus theta=1 --grid 4", {"--grid"});
  expect_refusal("foata run uniform --n 30 --stratify inversions --samples 100", {"--strata"});
  expect_refusal("foata run markov --example mixing --steps 5 --control return_time",
                 {"return_time", "unfinished"});
  expect_refusal("foata compare" + kBiased + "--control lis", {"no exactly known mean"});
}

}  // namespace
}  // namespace foata
