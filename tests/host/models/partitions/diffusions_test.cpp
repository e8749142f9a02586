#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "foata/core/real_objects.hpp"
#include "host/driver/job.hpp"
#include "host/verify/frequencies.hpp"
#include "tests/host/models/chains/series_checks.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Result run_of(const std::string& words, uint64_t samples) {
  return run(request_of(words, samples));
}

// The result's histogram against the law of the model that `words` names.
Verdict fit_to(const std::string& words, const Result& result, const std::string& statistic) {
  const Setting setting(request_of(words, 1), Use::exact);
  return judge_histogram(summary_of(result, statistic), setting.experiment->theory().cdf(statistic),
                         kFalseAlarm)
      .verdict;
}

std::vector<double> reals_of(const std::string& words, uint64_t samples) {
  const std::vector<uint32_t> object = sample_objects(request_of(words, samples)).words;
  std::vector<double> reals;
  reals.reserve(object.size() / 2);
  for (std::size_t k = 0; k < object.size() / 2; ++k) reals.push_back(load_real(object.data(), k));
  return reals;
}

TEST(Besq, HasItsLawInAnyDimensionWhateverTheSteps) {
  for (const std::string dimension : {"0", "-1", "-3.4", "1", "1.9", "0.5 --reflect", "1 --reflect",
                                      "2", "3", "40.5", "1.5 --reflect --start 0"}) {
    SCOPED_TRACE(dimension);
    const std::string words = "besq --time 0.5 --dimension " + dimension;
    const Result result = run_of(words + " --steps 7 --observe 3", 200'000);
    expect_exact_series(result);
    EXPECT_EQ(fit_to(words, result, "value"), Verdict::pass);
  }
}

TEST(Besq, ASlightlyDifferentDimensionIsToldApart) {
  const Result result = run_of("besq --dimension -1 --time 0.5 --stats all", 1'000'000);
  for (const char* statistic : {"value", "lifetime"}) {
    EXPECT_EQ(fit_to("besq --dimension -1 --time 0.5", result, statistic), Verdict::pass);
    EXPECT_EQ(fit_to("besq --dimension -1.03 --time 0.5", result, statistic), Verdict::fail);
  }
}

TEST(Besq, DimensionZeroReachesZeroExactlyAndStaysThere) {
  const Result result = run_of("besq --dimension 0 --start 1 --time 1", 1'000'000);
  expect_exact_moments(result);
  EXPECT_DOUBLE_EQ(result.statistics[0].exact.value_or(Moments{}).mean, 1);
  EXPECT_DOUBLE_EQ(result.statistics[0].exact.value_or(Moments{}).variance.value_or(0), 4);
  EXPECT_NEAR(result.statistics[1].exact.value_or(Moments{}).mean, 0.606531, 5e-7);

  const std::vector<double> paths = reals_of("besq --dimension 0 --time 1 --path 9", 10'000);
  double absorbed = 0;
  for (std::size_t k = 0; k < paths.size(); ++k) {
    ASSERT_GE(paths[k], 0);
    ASSERT_TRUE(k % 10 == 0 ? paths[k] == 1 : paths[k - 1] > 0 || paths[k] == 0);
    absorbed += k % 10 == 9 && paths[k] == 0 ? 1e-4 : 0;
  }
  EXPECT_NEAR(absorbed, 0.606531, kMostDeviations * 0.0049);
}

TEST(Besq, LifetimesGetQuantilesAndACensoredShareButNoNormalInterval) {
  const std::string words = "besq --dimension -1 --time 1 --steps 100 --stats lifetime";
  const Result result = run_of(words, 100'000);
  const Summary& lifetime = summary_of(result, "lifetime");
  EXPECT_FALSE(lifetime.standard_error);
  EXPECT_FALSE(result.statistics[0].exact);
  EXPECT_NEAR(result.statistics[0].exact_unfinished.value_or(0), 1 - 0.801252, 5e-7);
  EXPECT_NEAR(static_cast<double>(lifetime.unfinished), 19'874.8, kMostDeviations * 126);
  EXPECT_NEAR(result.statistics[0].exact_quantiles.at(3), 0.42265893407, 1e-10);
  EXPECT_EQ(fit_to(words, result, "lifetime"), Verdict::pass);

  const Result unbounded = run_of("besq --dimension 0", 100'000);
  EXPECT_EQ(unbounded.statistics[0].exact.value_or(Moments{}).mean, INFINITY);
  EXPECT_EQ(fit_to("besq --dimension 0", unbounded, "lifetime"), Verdict::pass);
}

TEST(WrightFisher, HasItsLawWhateverTheSteps) {
  for (const std::string setting :
       {"--start 2,3,5 --time 0.8", "--start 2,3,5 --weights 0.5,1,2 --time 0.012",
        "--start 0,1 --weights 0.3,0 --time 0.5",
        "--start 1,1,1,1,1,1,9 --weights 40 --time 0.02"}) {
    SCOPED_TRACE(setting);
    const std::string words = "wright-fisher " + setting;
    const Result result = run_of(words + " --steps 7 --observe 3", 100'000);
    expect_exact_series(result);
    EXPECT_EQ(fit_to(words, result, "first_share"), Verdict::pass);
  }
}

TEST(WrightFisher, ASlightlyDifferentTimeIsToldApart) {
  const Result result = run_of("wright-fisher --start 2,3,5 --time 0.8", 1'000'000);
  EXPECT_EQ(fit_to("wright-fisher --start 2,3,5 --time 0.4 --clock tau", result, "first_share"),
            Verdict::pass);
  EXPECT_EQ(fit_to("wright-fisher --start 2,3,5 --time 0.82", result, "first_share"),
            Verdict::fail);
}

TEST(WrightFisher, IsExactAtExtremeTimesAndWeights) {
  expect_exact_moments(run_of("wright-fisher --start 2,3,5 --time 1e-7", 200'000));
  // Most draws have no line of descent, and gamma variates that all underflow.
  expect_exact_moments(
      run_of("wright-fisher --start 1,9 --weights 1e-4 --time 1e6 --stats first_share", 100'000));
  expect_exact_series(
      run_of("wright-fisher --start 1,9 --time 9 --observe 90 --stats fixation_time", 100'000));
}

// For steps of 0.04 to t = 0.2, the scheme keeps 0.448567 of the heterozygosity and the diffusion
// 0.449329. With uncorrected steps it would be 0.418230.
TEST(BesselClock, HasTheBiasOfItsScheme) {
  const Result result = run_of("bessel-clock --start 2,3,5 --time 0.2 --steps 5", 1'000'000);
  const Summary& sampled = summary_of(result, "heterozygosity");
  EXPECT_NEAR(sampled.mean.value_or(0), 0.62 * 0.44856702928,
              kMostDeviations * sampled.standard_error.value_or(0));
  EXPECT_NEAR(result.statistics[0].exact.value_or(Moments{}).mean, 0.62 * 0.44932896412, 1e-10);
  EXPECT_THAT(result.notes, testing::Contains(HasSubstr("biased")));
}

TEST(BesselClock, RecoversWrightFisherWithWeights) {
  const std::string words = "bessel-clock --start 2,0,5 --weights 0.5,0.2,2 --time 0.1";
  const Result result = run_of(words + " --observe 5", 100'000);
  expect_exact_series(result);
  EXPECT_EQ(fit_to(words, result, "first_share"), Verdict::pass);
}

TEST(BesselClock, StopsAtTheExactPointOfExit) {
  const std::string words = "bessel-clock --start 2,3,5 --weights -0.5 --time 3";
  expect_exact_moments(run_of(words + " --steps 105 --stats exit_block", 500'000));
  expect_exact_moments(run_of(words, 50'000));
  const std::vector<double> ends = reals_of(words + " --steps 105", 1000);
  for (auto end = ends.begin(); end != ends.end(); end += 3) {
    ASSERT_EQ(std::count(end, end + 3, 0.0), 1);
    ASSERT_NEAR(end[0] + end[1] + end[2], 1, 1e-15);
  }
}

using DiffusionCommands = ProgramTest;

TEST_F(DiffusionCommands, PathsAreWrittenWithTheirTimes) {
  const std::string command =
      "foata sample wright-fisher --start 1,3 --time 0.3 --path 3 --samples 2 --first-sample 7 "
      "--seed 1";
  const std::string csv = shell(command + " --format csv").out;
  EXPECT_THAT(csv, StartsWith("sample,time,x1,x2\n7,0,0.25,0.75\n7,0.1,"));
  EXPECT_THAT(csv, HasSubstr("\n8,0,0.25,0.75\n"));
  EXPECT_THAT(csv, HasSubstr("\n8,0.3,"));
  const std::string text = shell(command).out;
  EXPECT_THAT(text, StartsWith("0.25 0.75\t"));
  EXPECT_EQ(std::ranges::count(text, '\n'), 2);
  EXPECT_EQ(std::ranges::count(text, '\t'), 6);
  EXPECT_THAT(shell(command + " --format npy").out, HasSubstr("'shape': (2, 4, 2)"));
  EXPECT_EQ(shell(command + " --plot paths.svg").code, 0);
  EXPECT_THAT(read("paths.svg"), HasSubstr("Wright-Fisher time"));
}

TEST_F(DiffusionCommands, LongCsvPathsKeepEveryRowWhole) {
  const Outcome rows = shell(
      "foata sample wright-fisher --start 1,1,1 --time 1 --path 99 --samples 100 --seed 1 --format "
      "csv | awk -F, 'NF == 5 && $1 == int((NR - 2) / 100) && ($3 + $4 + $5 - 1)^2 < 1e-20' | wc "
      "-l");
  EXPECT_EQ(rows.out, "10000\n");
}

TEST_F(DiffusionCommands, ResultsShareAFigureOnlyOnOneClock) {
  const std::string common = " --start 1,3 --time 0.2 --observe 4 --samples 100 -o ";
  ASSERT_EQ(
      shell("foata run wright-fisher" + common +
            "standard.json && foata run wright-fisher "
            "--clock tau" +
            common + "tau.json && foata run bessel-clock --clock tau" + common + "bessel.json")
          .code,
      0);
  expect_refusal("foata plot standard.json bessel.json -o a.svg", {"one clock"});
  expect_refusal("foata plot tau.json bessel.json --label one -o a.svg", {"--label"});
  EXPECT_EQ(
      shell("foata plot tau.json bessel.json --label 'lines, exact' --label ratios -o a.svg").code,
      0);
  EXPECT_THAT(read("a.svg"), HasSubstr("lines, exact"));
}

TEST_F(DiffusionCommands, BadInputIsNamed) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"run besq --dimension 3", "--time"},
      {"run besq --dimension 0 --stats value", "--time"},
      {"sample besq --dimension 0", "--time"},
      {"run besq --dimension 0 --time 1 --reflect", "--reflect"},
      {"run besq --dimension 2 --time 1 --stats lifetime", "--dimension"},
      {"run besq --dimension 0 --time 1 --steps 2 --observe 3", "--observe"},
      {"run besq --dimension 0 --time 1 --path 3", "--path"},
      {"run wright-fisher --start 1 --time 1", "--start"},
      {"run wright-fisher --start 1,0 --time 1", "--start"},
      {"run wright-fisher --start 1,1 --time 1 --weights 1,2,3", "--weights"},
      {"run wright-fisher --start 1,1 --time 1 --weights -0.5", "--weights"},
      {"run wright-fisher --start 1,1 --time 1 --weights 1 --stats survivor", "--weights"},
      {"run wright-fisher --start 1,1 --time 1 --steps 1e9", "--steps"},
      {"sample wright-fisher --start 1,1 --time 1 --path 9 --triangle", "three"},
      {"run bessel-clock --start 1,1 --time 1 --steps 19", "at least 20"},
      {"run bessel-clock --start 1,1 --time 1e9 --weights 1000", "limit"},
      {"run bessel-clock --start 0,1 --time 1 --weights -1", "empty"},
      {"run bessel-clock --start 1,1 --time 1 --stats exit_time", "negative"}};
  for (const auto& [words, cause] : refusals) expect_refusal("foata " + words, {cause});
}

}  // namespace
}  // namespace foata::test
