#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "tests/support/program.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;
using MeasureCommand = ProgramTest;
using FitCommand = ProgramTest;

TEST_F(MeasureCommand, ReadsOneLineFormFromZeroOrOne) {
  for (const std::string text : {"2 3 4 1\n", "1,2,3,0\n"}) {
    write("p.txt", text);
    const Json statistics = json_of("foata measure p.txt")["statistics"];
    EXPECT_EQ(statistics["records"]["mean"], 3);
    EXPECT_EQ(statistics["first"]["values"], Json::array({2}));
    EXPECT_THAT(shell("foata measure p.txt").out, HasSubstr("one-line form"));
  }
}

TEST_F(MeasureCommand, PrintsLargeCountsAsExactIntegers) {
  for (const auto& [n, inversions] : {std::pair("65537", "2147516416"), {"92683", "4295022903"}}) {
    const std::string command =
        std::string("seq ") + n + " -1 1 | foata measure - --stats inversions";
    EXPECT_THAT(shell(command + " -o rows.csv").out, HasSubstr(std::string(inversions) + '\n'));
    EXPECT_EQ(read("rows.csv"), std::string("inversions\n") + inversions + '\n');
    EXPECT_EQ(json_of(command)["statistics"]["inversions"]["values"][0].dump(), inversions);
  }
}

TEST_F(MeasureCommand, GivesWhatSampleGivesForTheSamePermutations) {
  const std::string sample =
      "foata sample ewens --n 300 --theta 9 --samples 50 --seed 4 --predictor-bits 2 ";
  ASSERT_EQ(shell(sample + "--stats all -o expected.csv").code, 0);
  for (const std::string file : {"p.txt", "p.csv", "p.npy"}) {
    ASSERT_EQ(shell(fmt::format(
                        "{0}-o {1} && foata measure {1} --stats all --predictor-bits 2 -o got.csv",
                        sample, file))
                  .code,
              0);
    EXPECT_EQ(read("got.csv"), read("expected.csv")) << file;
  }
}

TEST_F(MeasureCommand, TakesPermutationsOfDifferentLengths) {
  write("p.txt", "1 2 3\n4 1 2 3\n3 2 1\n");
  const Json statistics = json_of("foata measure p.txt --stats lis,pattern_123")["statistics"];
  EXPECT_EQ(statistics["lis"]["values"], Json::array({3, 3, 1}));
  EXPECT_EQ(statistics["pattern_123"]["values"], Json::array({1, 0.25, 0}));
}

TEST_F(MeasureCommand, WorksOutFormulasAtEachLength) {
  write("p.txt", "1 2 3\n4 1 2 3\n3 2 1\n");
  const Json statistics =
      json_of("foata measure p.txt --stats 'gap=lis-n,mix=gap+4*pattern_123'")["statistics"];
  EXPECT_EQ(statistics["gap"]["values"], Json::array({0, -1, -2}));
  EXPECT_EQ(statistics["gap"]["mean"], -1);
  EXPECT_EQ(statistics["mix"]["values"], Json::array({4, 0, -2}));
  EXPECT_EQ(statistics["lis"]["values"], Json::array({3, 3, 1}));
  expect_refusal("foata measure p.txt --stats 'r=1/(lis-1)'", {"r is infinite", "permutation 3"});
  expect_refusal("foata measure p.txt --stats r=theta", {"not 'theta'"});
}

TEST_F(MeasureCommand, RefusesWhatIsNoPermutationUnlessAskedToRankIt) {
  for (const std::string line : {"1 2 2", "1 2 4", "1 NaN 2"}) {
    write("p.txt", "1 2 3\n" + line + '\n');
    expect_refusal("foata measure p.txt", {"p.txt", "line 2"});
  }
  write("p.txt", "");
  expect_refusal("foata measure p.txt", {"p.txt"});
  write("p.txt", "1 2 2\n");
  const Json ranked = json_of("foata measure p.txt --raw");
  EXPECT_EQ(ranked["statistics"]["records"]["mean"], 3);
  EXPECT_EQ(ranked["ties"], 2);
  expect_refusal("foata measure p.txt --raw -o ./p.txt", {"input"});
}

TEST_F(FitCommand, FindsThetaAndItsBoundaries) {
  const auto fit = [&](const std::string& line) {
    return json_of("echo " + line + " | foata fit record-biased -");
  };
  const Json inner = fit("3 4 1 2 6 8 7 9 5");
  EXPECT_NEAR(inner["estimate"], 3.828765, 1e-6);
  EXPECT_FALSE(inner["on_boundary"] == true || inner["fits_badly"] == true);
  EXPECT_EQ(fit("1 2 3 4")["estimate"], "Infinity");
  EXPECT_EQ(fit("3 1 2")["estimate"], 0);
  EXPECT_EQ(fit("3 1 2")["on_boundary"], true);
}

TEST_F(FitCommand, RecoversEachModelAndRejectsTheOthers) {
  const std::map<std::string, std::pair<std::string, double>> models{
      {"record-biased", {"theta", 40}}, {"ewens", {"theta", 40}}, {"mallows", {"q", 0.97}}};
  for (const auto& [source, parameter] : models) {
    shell("foata sample " + source + " --n 200 --samples 100 --seed 2 -o p.npy --" +
          parameter.first + ' ' + std::to_string(parameter.second));
    for (const auto& [model, unused] : models)
      EXPECT_EQ(json_of("foata fit " + model + " p.npy")["fits_badly"], model != source)
          << source << ' ' << model;
    const Json interval = json_of("foata fit " + source + " p.npy")["interval"];
    EXPECT_TRUE(interval[0] < parameter.second && parameter.second < interval[1])
        << source << interval;
  }
}

TEST_F(FitCommand, WarnsThatNearlySortedDataAreNotRecordBiased) {
  std::mt19937 random(1);
  std::string text;
  for (unsigned i = 0; i < 100'000; ++i)
    text += std::to_string(random() % 100 == 0 ? random() % 100'000 : i) + '\n';
  write("sorted.txt", text);
  const Json descents = json_of("foata fit record-biased sorted.txt --raw")["checks"][0];
  EXPECT_NEAR(descents["observed"], 1000, 150);
  EXPECT_NEAR(descents["expected"], 50'000, 2500);
  EXPECT_THAT(shell("foata fit record-biased sorted.txt --raw").out, HasSubstr("bad fit"));
}

TEST_F(FitCommand, EstimatesAMatrix) {
  write("days.txt", "dry dry wet dry dry dry wet wet dry\n");
  const Json fit = json_of("foata fit markov days.txt --no-header -o matrix.csv");
  EXPECT_EQ(fit["states"], Json::array({"dry", "wet"}));
  EXPECT_EQ(fit["matrix"][0], Json::array({0.6, 0.4}));
  EXPECT_THAT(read("matrix.csv"), HasSubstr("from,to,probability\ndry,dry,0.6\n"));
}

}  // namespace
}  // namespace foata::test
