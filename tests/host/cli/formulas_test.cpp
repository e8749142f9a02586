#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;

using Formulas = ProgramTest;
using Completion = ProgramTest;

TEST_F(Formulas, AreWorkedOutOnEachSample) {
  const std::string sample =
      "foata sample record-biased --n 20 --theta 3 --samples 500 --seed 1 --stats ";
  const Outcome by_hand =
      shell(sample + "lis,records,first | awk '{print $1-$2, $3, ($1-$2 > 1 ? $1-$2 : 1)*20}'");
  EXPECT_EQ(shell(sample + "'gap=lis-records, first, most = max(gap, 1)*n'").out, by_hand.out);
  EXPECT_GT(by_hand.out.size(), 2000);
}

TEST_F(Formulas, AgreeOnEveryBackEndAndBringTheirOperands) {
  const std::string run =
      "foata run uniform --n 50 --samples 3000 --seed 1 --stats density=inversions/n^2";
  const Json statistics = json_of(run + " --threads 3").at("statistics");
  EXPECT_EQ(statistics, json_of(run + " --backend reference").at("statistics"));
  EXPECT_DOUBLE_EQ(statistics["density"]["mean"].get<double>(),
                   statistics["inversions"]["mean"].get<double>() / 2500);
}

TEST_F(Formulas, KeepAChainsCoursesAndUnfinishedPaths) {
  const Json result = json_of(
      "foata run markov --example mixing --target C --steps 2 --observe 2 --samples 1000 --seed 1 "
      "--stats late=hitting_time+1");
  const Json& statistics = result.at("statistics");
  EXPECT_GT(statistics["late"].at("unfinished"), 0);
  EXPECT_EQ(statistics["late"]["unfinished"], statistics["hitting_time"]["unfinished"]);
  EXPECT_FALSE(result.at("series").empty());
}

TEST_F(Formulas, NameTheSampleOnWhichTheyFail) {
  const Outcome outcome =
      shell("foata run uniform --n 5 --seed 1 --threads 1 --stats 'x=1/(first-1)'");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("x is infinite"));
  EXPECT_EQ(shell("foata sample uniform --n 5 --stats first " +
                  outcome.err.substr(outcome.err.find("--seed")))
                .out,
            "1\n");
}

TEST_F(Formulas, AreCheckedBeforeAnyWork) {
  const std::string run = "foata run uniform --n 5 --stats ";
  expect_refusal(run + "x=recods", {"recods", "records"});
  expect_refusal(run + "x=1+", {"1+", "not a formula"});
  expect_refusal(run + "x=x", {"not 'x'"});
  expect_refusal(run + "records=lis", {"taken"});
  expect_refusal(run + "n=lis", {"taken"});
  expect_refusal(run + "x=1,x=2", {"taken"});
  expect_refusal(run + "=lis", {"letters"});
}

TEST_F(Completion, OffersWhatTheDeclarationsAllow) {
  const auto offers = [&](const std::string& line) {
    return shell("eval \"$(foata completion)\"; COMP_WORDS=(foata); COMP_LINE='" + line +
                 "'; COMP_POINT=${#COMP_LINE}; _foata; echo \"${COMPREPLY[*]}\"")
        .out;
  };
  EXPECT_EQ(offers("foata sw"), "sweep\n");
  EXPECT_EQ(offers("foata run rec"), "record-biased\n");
  EXPECT_EQ(offers("foata run ewens --th"), "--theta --threads\n");
  EXPECT_EQ(offers("foata run list --rule "), "move-to-front transpose\n");
  EXPECT_EQ(offers("foata run uniform --stats lis,ld"), "lis,lds\n");
  EXPECT_EQ(offers("foata verify perm"), "permutations\n");
  EXPECT_EQ(offers("foata measure "), "\n");
}

}  // namespace
}  // namespace foata::test
