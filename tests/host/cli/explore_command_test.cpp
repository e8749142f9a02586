#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host/explore/summaries.hpp"
#include "tests/support/program.hpp"

namespace foata {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Explore = test::ProgramTest;

TEST(Box, HasTukeysWhiskers) {
  const Box box = box_of(std::vector<double>{40, 1, NAN, 2, 3, 4, 5, 6, 7, -30});
  EXPECT_EQ((std::array{box.least, box.low_whisker, box.low_quartile, box.median, box.high_quartile,
                        box.high_whisker, box.greatest}),
            (std::array<double, 7>{-30, 1, 2, 4, 6, 7, 40}));
}

TEST(Line, IsThatOfLeastSquaresFarFromTheOrigin) {
  const Line line =
      fit_line(std::vector<double>{1e9, 1e9 + 1, 1e9 + 2, 7}, std::vector<double>{0, 3, 3, NAN});
  EXPECT_EQ(line.points, 3);
  EXPECT_DOUBLE_EQ(line.slope, 1.5);
  EXPECT_DOUBLE_EQ(line.at(1e9 + 1), 2);
  EXPECT_DOUBLE_EQ(line.residual_deviation, std::sqrt(1.5));
  EXPECT_DOUBLE_EQ(line.correlation, std::sqrt(0.75));
}

TEST_F(Explore, ListsRowsThatSampleReplays) {
  ASSERT_EQ(shell("foata explore ewens --n 10,20 --theta 2 --stats cycles --against fixed_points "
                  "--view ratio --samples 3 --seed 1 -o t.csv")
                .code,
            0);
  EXPECT_THAT(
      read("t.csv"),
      StartsWith("model,n,theta,seed,sample,fixed_points,cycles,cycles_ratio,cycles_difference\n"));
  const std::string replay =
      "foata sample ewens --n 20 --theta 2 --stats fixed_points,cycles --first-sample 2 --seed "
      "$(tail -1 t.csv | cut -d, -f4)";
  EXPECT_EQ(shell(replay).out, shell("tail -1 t.csv | cut -d, -f6,7 --output-delimiter=' '").out);
}

TEST_F(Explore, FindsAnExactRelationAndAnExponent) {
  const Json runs =
      json_of("foata explore uniform --n 30 --stats runs --against descents --seed 1");
  EXPECT_NEAR(runs["fits"][0]["slope"], 1, 1e-12);
  EXPECT_NEAR(runs["fits"][0]["intercept"], 1, 1e-12);
  EXPECT_NEAR(runs["points"][0]["statistics"]["runs"]["residual"][5], 0, 1e-12);
  const Json growth = json_of(
      "foata explore uniform --n 1e2..1e4 --stats inversions --view log-log --samples 50 --seed 1");
  EXPECT_NEAR(growth["fits"][0]["slope"], 2, 0.01);
}

TEST_F(Explore, DrawsEveryViewAgainFromItsFile) {
  for (const std::string view : {"matrix", "box", "fit", "ratio", "log-log"}) {
    const std::string command =
        "foata explore uniform --n 10,20 --stats inversions,lis --samples 20 --plot a.svg -o "
        "a.json --view ";
    ASSERT_EQ(shell(command + view + " && foata plot a.json -o b.svg").code, 0) << view;
    EXPECT_THAT(read("a.svg"), HasSubstr("inversions"));
    EXPECT_EQ(read("a.svg"), read("b.svg"));
  }
}

TEST_F(Explore, RefusesWhatItCannotShow) {
  expect_refusal("foata explore uniform --n 10 --samples 1e9", {"at most", "sample --stats"});
  expect_refusal("foata explore uniform --n 10 --stats lis --view fit", {"another statistic"});
  expect_refusal("foata explore uniform --n 10 --against n", {"--against", "list"});
  expect_refusal("foata explore uniform --n 10 --view box --against lis", {"--against"});
  expect_refusal("foata explore uniform --n 10 --view pie", {"--view", "log-log"});
}

}  // namespace
}  // namespace foata
