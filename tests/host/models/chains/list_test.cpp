#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/host/models/chains/series_checks.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

TEST(List, CostsAndOrdersMatchTheirExactValues) {
  for (const std::string rule : {"move-to-front", "transpose"}) {
    expect_exact_series(run(request_of(
        "list --rule " + rule + " --weights 5,1,3,2 --steps 9 --burn-in 2 --observe 9", 1e6)));
  }
  const std::string zipf = "list --rule move-to-front --zipf 1 --start reversed --observe 4 ";
  expect_exact_series(run(request_of(zipf + "--n 32 --steps 100", 2e5)));
  expect_exact_series(run(request_of(zipf + "--n 1000 --steps 5000", 2000)));
}

TEST(List, LawTellsSlightlyWrongWeightsFromTheRightOnes) {
  const std::string list = "list --rule transpose --steps 60 --weights ";
  const std::vector<double> stationary{3. / 8, 3. / 16, 1. / 4, 1. / 12, 1. / 16, 1. / 24};
  EXPECT_GT(fit_of_law(run(request_of(list + "3,2,1", 1e6)), stationary), kFalseAlarm);
  EXPECT_LT(fit_of_law(run(request_of(list + "3,2,1.02", 1e6)), stationary), kFalseAlarm);
}

class ListCommand : public ProgramTest {};

TEST_F(ListCommand, ComparesTheRulesInTheLongRun) {
  const Json json = json_of("foata exact list --rule transpose --weights 0.5,0.3,0.2");
  EXPECT_NEAR(json["statistics"]["cost"]["exact"]["mean"], 2061. / 1100, 1e-14);
  EXPECT_NEAR(json["stationary_cost"]["move_to_front"], 2661. / 1400, 1e-14);
  EXPECT_EQ(json["stationary_cost"]["transpose_is_cheaper"], true);

  const Json times = json_of("foata exact list --rule transpose --n 5 --zipf 1")["mixing_times"];
  EXPECT_EQ(times[1], Json::parse(R"({"distance": 0.01, "transpose": 65, "move_to_front": 21})"));
}

TEST_F(ListCommand, ClaimsNoAdvantageWhereThereIsNone) {
  const Json costs =
      json_of("foata exact list --rule transpose --weights 0.5,0.5,0")["stationary_cost"];
  EXPECT_NEAR(costs["transpose"], 1.5, 1e-14);
  EXPECT_NEAR(costs["move_to_front"], 1.5, 1e-14);
  EXPECT_EQ(costs["transpose_is_cheaper"], false);
}

TEST_F(ListCommand, NeverPassesOffTheStationaryCostAsTheMeanOfAFiniteRun) {
  const Json json =
      json_of("foata run list --rule transpose --n 10 --zipf 1 --steps 5 --samples 9");
  EXPECT_EQ(json["statistics"]["cost"]["exact"], nullptr);
  EXPECT_NEAR(json["stationary_cost"]["transpose"], 3.703804, 1e-6);
}

TEST_F(ListCommand, WritesCostsOrTheFinalOrder) {
  const std::string command = "foata sample list --rule transpose --weights 0,0,0,1 ";
  EXPECT_EQ(shell(command + "--steps 5").out, "4 3 2 1 1\n");
  EXPECT_EQ(shell(command + "--steps 2 --final-order").out, "1 4 2 3\n");
}

TEST_F(ListCommand, RefusesBadInput) {
  const std::string list = "foata run list --rule transpose --steps 5 ";
  expect_refusal(list + "--n 5", {"--weights", "--zipf"});
  expect_refusal(list + "--weights 1,2 --zipf 1", {"--weights", "--zipf"});
  expect_refusal(list + "--weights 1,-2", {"--weights", "'-2'"});
  expect_refusal(list + "--weights 0,0", {"--weights", "not all 0"});
  expect_refusal(list + "--weights 1,2 --start 2,2", {"--start", "1 to 2"});
  expect_refusal(list + "--weights 1,2 --final-order", {"--final-order", "sample"});
}

}  // namespace
}  // namespace foata::test
