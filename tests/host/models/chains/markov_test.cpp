#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/host/io/read/sample_file.hpp"
#include "tests/host/models/chains/series_checks.hpp"
#include "tests/support/chain_files.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;

Result run_matrix(std::string_view matrix, const std::string& options, uint64_t samples) {
  const SampleFile file(matrix);
  return run(request_of("markov --matrix " + file.path() + ' ' + options, samples));
}

TEST(Markov, EveryStatisticAndSeriesMatchesItsExactValue) {
  expect_exact_series(run(request_of(
      "markov --example mixing --steps 12 --burn-in 2 --observe 5 --target C --stats all", 1e6)));
  expect_exact_series(run(request_of("markov --example cyclic --steps 20 --start B", 2e5)));
  expect_exact_series(run_matrix(
      sparse_edges(300), "--normalize --steps 200 --target 9,40 --observe 4 --stats all", 1e5));
}

TEST(Markov, LawTellsASlightlyWrongMatrixFromTheRightOne) {
  const Result right = run_matrix("0.3,0.7\n0.6,0.4\n", "--steps 9", 4e6);
  const Result wrong = run_matrix("0.305,0.695\n0.6,0.4\n", "--steps 9", 4e6);
  EXPECT_GT(fit_of_law(right, series_of(right, "law").exact), kFalseAlarm);
  EXPECT_LT(fit_of_law(wrong, series_of(right, "law").exact), kFalseAlarm);
}

TEST(Markov, ErrorsOfTimeAveragesAllowForCorrelation) {
  constexpr double kSteps = 5e4;
  constexpr double kSamples = 2000;
  const Result result =
      run_matrix("0.999,0.001\n0.001,0.999\n", "--steps 55000 --burn-in 5000", kSamples);
  const double of_independent_draws = 0.5 / std::sqrt(kSteps * kSamples);
  EXPECT_NEAR(*summary_of(result, "occupancy").standard_error / of_independent_draws, 31.6, 2.5);
  EXPECT_NEAR(series_of(result, "occupancy").standard_error[1] / of_independent_draws, 31.6, 3.5);
}

TEST(Markov, IntervalsCoverTheTruthAsOftenAsTheyClaim) {
  const SampleFile file("0.99,0.01\n0.01,0.99\n");
  Request request =
      request_of("markov --matrix " + file.path() + " --steps 1500 --burn-in 500", 96);
  request.execution.threads = 1;
  int covered = 0;
  for (request.seed = 0; *request.seed < 400; ++*request.seed) {
    const Series shares = series_of(run(request), "occupancy");
    covered += std::abs(shares.mean[0] - 0.5) < 1.985 * shares.standard_error[0];
  }
  EXPECT_NEAR(covered, 380, kMostDeviations * std::sqrt(400 * 0.95 * 0.05) - 2);
}

TEST(Markov, VeryManyStatesHaveSharesWithoutErrors) {
  const Result result = run_matrix(sparse_edges(20'000), "--normalize --steps 20", 1000);
  const Series& shares = series_of(result, "occupancy");
  EXPECT_NEAR(shares.mean[1], shares.exact[1], 1e-12);
  EXPECT_TRUE(std::isnan(shares.standard_error[1]));
  EXPECT_EQ(result.counts.size(), 40'000);
}

class MarkovCommand : public ProgramTest {};

TEST_F(MarkovCommand, GivesTheStructureOfAChainWithTwoFates) {
  write("fates.csv", std::string(kTwoFates));
  const Json json = json_of("foata exact markov --matrix fates.csv --target d");
  EXPECT_EQ(json["classes"], Json::parse(R"([
    {"states": ["a"], "closed": false, "period": 0, "stationary": null, "mean_return_times": null},
    {"states": ["b", "c"], "closed": true, "period": 2, "stationary": [0.5, 0.5],
     "mean_return_times": [2, 2]},
    {"states": ["d"], "closed": true, "period": 1, "stationary": [1], "mean_return_times": [1]}])"));
  EXPECT_EQ(json["absorption"],
            Json::parse(R"({"a": {"mean_steps": 1, "probabilities": [0.25, 0.75]}})"));
  EXPECT_EQ(json["mixing_times"][0]["steps"], nullptr);
  EXPECT_EQ(json["hitting"]["a"]["probability"], 0.75);
  EXPECT_EQ(json["hitting"]["a"]["mean"], "Infinity");
  EXPECT_EQ(json["statistics"]["occupancy"]["exact"]["mean"], 0.75);
}

TEST_F(MarkovCommand, CountsUnfinishedPathsAndCallsTheMeanInfinite) {
  write("fates.csv", std::string(kTwoFates));
  const std::string command =
      "foata run markov --matrix fates.csv --target d --steps 1e12 --stats hitting_time --seed 1";
  const Json json = json_of(command);
  EXPECT_NEAR(json["statistics"]["hitting_time"]["unfinished"], 250'000, kMostDeviations * 433);
  EXPECT_EQ(json["passages"]["hitting_time"]["mean"], "Infinity");
  EXPECT_THAT(shell(command).out, HasSubstr("The mean of hitting_time is infinite"));
}

TEST_F(MarkovCommand, GivesTheMixingOfTheExample) {
  const Json json = json_of("foata exact markov --example mixing");
  EXPECT_EQ(json["strongly_mixing"], true);
  EXPECT_EQ(json["primitivity_exponent"], 4);
  EXPECT_EQ(json["mixing_times"][0]["steps"], 3);
  EXPECT_EQ(json["mixing_times"][1]["steps"], 13);
  EXPECT_EQ(json["series"]["distance"]["exact"][7], 3.0 / 32);
  EXPECT_NEAR(json["asymptotic_variance"], 0.125, 1e-14);
}

TEST_F(MarkovCommand, LeavesOutWhatIsPastItsLimitsWithANote) {
  write("ring.csv", sparse_edges(3001));
  const Json json = json_of("foata exact markov --matrix ring.csv --normalize");
  EXPECT_TRUE(json["series"].contains("stationary"));
  EXPECT_THAT(json["notes"].dump(), HasSubstr("No mixing times"));
}

TEST_F(MarkovCommand, WritesPathsWithTheNamesOfStates) {
  EXPECT_THAT(shell("foata sample markov --example cyclic --steps 4").out,
              testing::MatchesRegex("O A (B C|D E) A\n"));
  EXPECT_THAT(shell("foata sample markov --example cyclic --steps 4 --burn-in 3 --format csv").out,
              testing::MatchesRegex("t3,t4\n[CE],A\n"));
}

TEST_F(MarkovCommand, RefusesBadInput) {
  const std::string mixing = "foata run markov --example mixing ";
  expect_refusal(mixing, {"--steps is required"});
  expect_refusal(mixing + "--steps 1e15", {"--steps", "100000000000000"});
  expect_refusal(mixing + "--steps 5 --burn-in 5", {"--burn-in", "at most 4"});
  expect_refusal(mixing + "--steps 5 --observe 6", {"--observe", "at most 5"});
  expect_refusal(mixing + "--steps 5 --start Z", {"--start", "A, B, C", "'Z'"});
  expect_refusal(mixing + "--steps 5 --target A,Z", {"--target", "'Z'"});
  expect_refusal(mixing + "--steps 5 --stats hitting_time", {"--target"});
  expect_refusal(mixing + "--steps 5 --normalize", {"--matrix"});
  expect_refusal("foata run markov --steps 5", {"--matrix", "--example"});
  expect_refusal("foata exact markov --example mixing --observe 3", {"--observe needs --steps"});
  write("short.csv", "0.5,0.49999\n1,0\n");
  expect_refusal("foata run markov --matrix short.csv --steps 5", {"row '1'", "--normalize"});
}

TEST_F(MarkovCommand, PublishedMatricesGiveTheirAnswers) {
  if (std::getenv("FOATA_TEST_DATA") == nullptr) GTEST_SKIP() << "FOATA_TEST_DATA is not set";
  const auto exact = [&](const std::string& options) {
    return json_of("foata exact markov --matrix \"$FOATA_TEST_DATA\"/markov/" + options);
  };
  const Json rain = exact("alofi_rain.csv --start 0 --target 6+");
  EXPECT_NEAR(rain["classes"][0]["stationary"][1], 0.269365608, 1e-9);
  EXPECT_NEAR(rain["statistics"]["hitting_time"]["exact"]["mean"], 7.152825836, 1e-9);
  EXPECT_NEAR(exact("alofi_rain.csv --target 0")["hitting"]["6+"]["mean"], 3.573242934, 1e-9);
  EXPECT_NEAR(exact("blanden_mobility.csv --normalize")["classes"][0]["stationary"][2], 0.252649580,
              1e-9);
  const Json grenoble = exact("gre_115.mtx --transpose --normalize");
  EXPECT_NEAR(grenoble["classes"][0]["stationary"][17], 0.0341469165, 1e-10);
  EXPECT_NEAR(grenoble["second_eigenvalue_modulus"], 0.9772662, 1e-7);
}

}  // namespace
}  // namespace foata::test
