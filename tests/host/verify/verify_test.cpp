#include "host/verify/verify.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "host/theory/permutations/record_biased_grid.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/verify/frequencies.hpp"
#include "host/verify/trend.hpp"
#include "tests/support/program.hpp"

namespace foata {
namespace {

using testing::HasSubstr;
using enum Verdict;

Verification own(const char* n, const char* theta, const std::vector<std::string>& claims,
                 std::uint64_t samples, std::uint64_t seed = 1, double level = kDefaultFalseAlarm) {
  return verify_own_claims({.model = "record-biased",
                            .parameters = {{"n", n}, {"theta", theta}},
                            .samples = samples,
                            .seed = seed,
                            .execution = {.threads = 1}},
                           claims, {.false_alarm = level});
}

Finding finding_of(const char* n, const char* theta, const std::string& claim,
                   std::uint64_t samples, std::uint64_t seed = 1) {
  return own(n, theta, {claim}, samples, seed).rulings.at(0).finding;
}

TEST(Verdicts, OneSampleIsNeverAPass) {
  for (const char* claim : {"records = 1", "records <= 1", "var(records) = 0", "first ~ n"}) {
    EXPECT_EQ(finding_of("10", "0", claim, 1).verdict, inconclusive) << claim;
  }
}

TEST(Verdicts, NoVarianceMeansEquality) {
  EXPECT_EQ(finding_of("1", "3", "inversions = 0", 2).verdict, pass);
  EXPECT_EQ(finding_of("10", "0", "records = 1", 2).verdict, pass);
  EXPECT_EQ(finding_of("10", "0", "records = 1+1e-6", 2).verdict, fail);
  EXPECT_EQ(finding_of("10", "0", "records < 1", 2).verdict, fail);
}

TEST(Verdicts, RareEventsAreTooFewAndNeverAFailure) {
  int with_exceptions = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Finding finding = finding_of("100", "1e9", "inversions = 1.6665e-4", 10'000, seed);
    EXPECT_EQ(finding.verdict, inconclusive);
    EXPECT_THAT(finding.reason, HasSubstr("too few events"));
    with_exceptions += finding.comparisons.at(0).sampled > 0;
  }
  EXPECT_GT(with_exceptions, 0);
}

TEST(Verdicts, AThousandClaimsShareTheLevel) {
  const Verification thousand = own("10", "1..1000:+1", {"first = (theta+n)/(theta+1)"}, 2000);
  EXPECT_EQ(thousand.count(fail), 0);
  const Verification repeated = own("10", "1", std::vector<std::string>(1000, "first = 5.5"), 1e6);
  EXPECT_EQ(repeated.count(pass), 1000);
  const Comparison& comparison = repeated.rulings[0].finding.comparisons.at(0);
  EXPECT_NEAR(comparison.margin.value() / comparison.standard_error.value(), 4.9, 0.02);
  EXPECT_THAT(to_text(repeated), HasSubstr("4.89 standard errors"));
}

// The second setting has a few dozen events and a skewness near 10.
TEST(Verdicts, FalseAlarmsKeepToTheLevel) {
  constexpr int kSeeds = 400;
  int alarms = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    alarms += own("10", "2,4000", {"first = (theta+n)/(theta+1)", "descents = 45/(theta+9)"}, 4000,
                  seed, 0.2)
                  .count(fail) > 0;
  }
  EXPECT_LE(alarms, 0.2 * kSeeds);
  EXPECT_GE(alarms, 0.05 * kSeeds);
}

TEST(Verdicts, ASlowTheoremPassesWithItsTwoErrorsApart) {
  const Finding finding = finding_of("1e6", "1", "records ~ theta*log(n)", 2000);
  EXPECT_EQ(finding.verdict, pass) << finding.reason;
  const Comparison& at_n = finding.comparisons.at(0);
  EXPECT_NEAR(at_n.exact.value(), 14.392727, 1e-6);
  EXPECT_NEAR(at_n.claimed.value(), 13.815511, 1e-6);
  EXPECT_GT(at_n.sampled.value() - at_n.claimed.value(), at_n.margin.value());
}

TEST(Verdicts, LimitsAreJudgedByExactValuesFarOut) {
  const std::tuple<const char*, const char*, Verdict> cases[]{
      {"1", "records ~ log(n)", pass},
      {"1", "records ~ log(n)+5", pass},
      {"500", "records ~ theta*log(n)", pass},
      {"n^0.1", "first ~ n^0.9", pass},
      {"1", "var(inversions) ~ n^3/36", pass},
      {"1", "records ~ 1.1*log(n)", fail},
      {"0.2", "records ~ 1.1*theta*log(n)", fail},
      {"1", "records ~ sqrt(n)", fail},
      {"1", "records ~ log(n)^2", fail},
      {"1", "inversions ~ 0.2501*n^2", fail}};
  for (const auto& [theta, claim, verdict] : cases) {
    const Finding finding = finding_of("100", theta, claim, 20'000);
    EXPECT_EQ(finding.verdict, verdict) << claim << ": " << finding.reason;
  }
  EXPECT_NE(finding_of("100", "log(n)", "records ~ log(n)^2", 1000).verdict, fail);
  EXPECT_NE(finding_of("100", "1e20", "records ~ theta*log(n)", 1000).verdict, fail);
}

TEST(Verdicts, AnExactValueThatDisagreesBarsAPass) {
  EXPECT_EQ(finding_of("100", "2", "descents = 49.0099", 10'000).verdict, pass);
  EXPECT_EQ(finding_of("100", "2", "descents = 49.0093", 10'000).verdict, inconclusive);
}

TEST(Verdicts, VariancesAndInequalities) {
  EXPECT_EQ(finding_of("100", "1", "var(descents) = (n+1)/12", 100'000).verdict, pass);
  EXPECT_EQ(finding_of("100", "1", "var(descents) = (n+6)/12", 100'000).verdict, fail);
  EXPECT_EQ(finding_of("100", "1", "records > log(n)", 1000).verdict, pass);
  EXPECT_EQ(finding_of("100", "1", "records <= log(n)", 1000).verdict, fail);
  EXPECT_EQ(finding_of("100", "1", "records <= harmonic(n)", 1000).verdict, inconclusive);
}

std::vector<TrendPoint> trend(const std::string& formula, double margin = 0, double last = 1e5) {
  std::vector<TrendPoint> points;
  for (const double n : geometric_sizes(100, last)) {
    points.push_back({n, evaluate(formula, {{"n", n}}).value(), margin});
  }
  return points;
}

TEST(Trends, ATrueLimitIsNeverRejectedAndAClearlyFalseOneIs) {
  for (const double margin : {0.0, 1e-3}) {
    for (const char* slow : {"1+30/log(n)", "1-4/log(n)", "1+5/sqrt(log(n))", "1-2/sqrt(log(n))",
                             "1+log(log(n))/log(n)", "1+1/log(n)-2/n^(1/3)", "1-n^-0.05"}) {
      EXPECT_NE(judge_rough_ratios(trend(slow, margin)).verdict, fail) << slow;
      EXPECT_NE(judge_exact_ratios(trend(slow, 0, 1e18)).verdict, fail) << slow;
    }
    EXPECT_EQ(judge_rough_ratios(trend("1-0.9/n^(1/3)", margin)).verdict, pass);
    EXPECT_EQ(judge_rough_ratios(trend("0.9-0.8/n^(1/3)", margin)).verdict, inconclusive);
    for (const char* wrong : {"0.67-0.6/n^(1/3)", "2-1.8/n^(1/3)", "1.05", "n^0.1", "9/log(n)^2"}) {
      EXPECT_EQ(judge_rough_ratios(trend(wrong, margin)).verdict, fail) << wrong;
    }
  }
}

TEST(Trends, ADistanceMustKeepFalling) {
  EXPECT_EQ(judge_vanishing(trend("1/sqrt(log(n))")).verdict, pass);
  EXPECT_EQ(judge_vanishing(trend("0.01+1/sqrt(n)")).verdict, inconclusive);
  EXPECT_EQ(judge_vanishing(trend("0.1+1/n^2")).verdict, fail);
}

TEST(Checks, EachFailsWhenSlightlyWrong) {
  const Control control;
  Examiner examiner(1, 1, {}, control);
  const Scenario scenario{"record-biased", {{"n", "100"}, {"theta", "50"}, {"grid", "4"}}, 1e5};
  const auto verdict = [&](const Check& check) { return check(examiner, 1e-6).verdict; };
  for (const auto& [theta, expected] : {std::pair(50.0, pass), {51.0, fail}}) {
    const double at = theta;
    EXPECT_EQ(verdict(law_is(scenario, "inversions",
                             [at] { return record_biased::inversions_law(100, at); })),
              expected);
    const GridMass grid = record_biased::expected_grid(100, 2 * at - 50, 4);
    EXPECT_EQ(judge_grid(examiner.run(scenario).grid.value(), grid, 100, 1e5, 1e-6).verdict,
              expected);
  }
  EXPECT_EQ(verdict(mean_is(scenario, "records", "55.2654")), pass);
  EXPECT_EQ(verdict(mean_is(scenario, "records", "55.2655")), fail);
  EXPECT_EQ(verdict(mean_is_less(scenario, "first", scenario, "records")), pass);
  EXPECT_EQ(verdict(mean_is_less(scenario, "records", scenario, "first")), fail);
  EXPECT_EQ(verdict(number_is([] { return 1.2349e-7; }, "1.23e-7")), pass);
  EXPECT_EQ(verdict(number_is([] { return 1.2351e-7; }, "1.23e-7")), fail);
}

TEST(Checks, ARareEventIsNoAlarmButAnImpossibleOneIs) {
  const std::vector<std::uint64_t> counts{1, 99'999};
  EXPECT_EQ(judge_frequencies(counts, std::vector{1e-7, 1 - 1e-7}, 100'000, 1e-3).verdict, pass);
  EXPECT_EQ(judge_frequencies(counts, std::vector{0.0, 1.0}, 100'000, 1e-3).verdict, fail);
}

TEST(Checks, OneWrongEntryFailsASeries) {
  const Result result{.sampling = Sampling{.samples = 1'000'000}};
  Series series{.mean = {2.001, 3, 0}, .standard_error = {1e-3, 1e-3, 0}, .exact = {2, 3, 1e-9}};
  EXPECT_EQ(judge_series(result, series, 1e-3).verdict, pass);
  series.mean[1] = 3.005;
  EXPECT_EQ(judge_series(result, series, 1e-3).verdict, fail);
}

using VerifyCommand = test::ProgramTest;

const std::string kVerify = "foata verify record-biased --seed 1 ";

TEST_F(VerifyCommand, FalseClaimsFailUnlessTheSamplesAreTooFew) {
  const std::string descents = kVerify + "--n 100 --theta 2 --claim 'descents = 48.9614' ";
  EXPECT_EQ(shell(descents + "--samples 1e6").code, 1);
  const Json few = json_of(descents + "--samples 10")["claims"][0];
  EXPECT_EQ(few["verdict"], "inconclusive");
  EXPECT_GT(few["detectable_error"], 0.05);
  const test::Outcome both =
      shell(kVerify +
            "--n 1e2..1e4 --theta 1 --samples 1000 --claim 'inversions ~ n^2/3' "
            "--claim 'inversions ~ n^2/4' --plot figure.svg");
  EXPECT_EQ(both.code, 1);
  EXPECT_THAT(both.out, HasSubstr("fail: inversions ~ n^2/3"));
  EXPECT_THAT(both.out, HasSubstr("pass: inversions ~ n^2/4"));
  EXPECT_THAT(read("figure.svg"), HasSubstr("value / formula"));
}

TEST_F(VerifyCommand, ALimitWithNoExactValuesIsJudgedByItsSamples) {
  const Json claims = Json::parse(
      shell(kVerify + "--n 1e2..1e4 --theta 1 --samples 3000 --json --claim 'lis ~ 2*sqrt(n)' "
                      "--claim 'lis ~ sqrt(n)' --claim 'lis ~ n^0.7'")
          .out)["claims"];
  EXPECT_NE(claims[0]["verdict"], "fail");
  EXPECT_EQ(claims[1]["verdict"], "fail");
  EXPECT_EQ(claims[2]["verdict"], "fail");
  // Nearly sorted at these sizes, and yet the limit holds.
  EXPECT_EQ(json_of(kVerify +
                    "--n 10..1000 --theta 1e5 --samples 1e4 --claim 'lis ~ 2*sqrt(n)'")["claims"][0]
                                                                                       ["verdict"],
            "inconclusive");
}

TEST_F(VerifyCommand, ThePublishedClaimsOnPermutationsHold) {
  const Json report = json_of("foata verify permutations --effort 0.1 --seed 1 --plot figure.svg");
  EXPECT_EQ(report["complete"], true);
  EXPECT_GE(report["claims"].size(), 60);
  for (const Json& claim : report["claims"]) {
    EXPECT_EQ(claim["verdict"], "pass") << claim["name"] << claim["reason"];
    if (claim["name"] != "theta = 2: records tend to a Gaussian law") continue;
    // The distance is still plain at a million, and reported.
    EXPECT_EQ(claim["comparisons"].back()["size"], 1e6);
    EXPECT_GT(claim["comparisons"].back()["exact"], 0.01);
  }
}

TEST_F(VerifyCommand, AWordIsAModelOnlyInFrontOfAClaim) {
  for (const std::string words : {"markov --effort 0.01", "--effort 0.01 markov"}) {
    const Json claims = json_of("foata verify " + words + " --seed 1")["claims"];
    EXPECT_EQ(claims.front()["topic"], "markov");
    EXPECT_EQ(claims.back()["topic"], "markov");
  }
  EXPECT_EQ(json_of("foata verify markov lists --effort 0.01 --seed 1")["claims"].back()["topic"],
            "lists");
  EXPECT_THAT(shell("foata verify markov --help").out, HasSubstr("--matrix"));
  expect_refusal("foata verify --effort 0.01 uniform", {"topic", "uniform"});
  expect_refusal("foata verify --claim 'state = 1' markov", {"model", "first"});
}

TEST(Verdicts, AParameterThatGrowsMayHideTheLimit) {
  EXPECT_EQ(finding_of("10..1000", "n^0.95", "footrule ~ n^2/3", 1000).verdict, inconclusive);
  EXPECT_EQ(finding_of("10..1000", "n^0.95", "footrule ~ n^4", 1000).verdict, fail);
  EXPECT_EQ(finding_of("10..1000", "n", "footrule ~ n^2/3", 1000).verdict, fail);
  EXPECT_EQ(finding_of("1e2..1e4", "0.001*n", "lis ~ 2*sqrt(n)", 2000).verdict, inconclusive);
}

Verdict on_chain(ParameterTexts parameters, const char* steps, const std::string& claim) {
  parameters["steps"] = steps;
  const Request request{.model = "markov", .parameters = parameters, .samples = 2000, .seed = 1};
  return verify_own_claims(request, {claim}, {}).rulings.at(0).finding.verdict;
}

TEST_F(VerifyCommand, ASlowChainIsJudgedByItsLongRun) {
  write("slow.csv", "0.999999999999999,1e-15\n1e-15,0.999999999999999\n");
  const auto verdict = [&](const std::string& claim) {
    return Json::parse(shell("foata verify markov --matrix slow.csv --steps 10..1000 --samples 100 "
                             "--seed 1 --json --claim '" +
                             claim + "'")
                           .out)["claims"][0]["verdict"];
  };
  EXPECT_EQ(verdict("occupancy ~ 0.5"), "pass");
  EXPECT_EQ(verdict("occupancy ~ 1"), "fail");
  EXPECT_EQ(verdict("state ~ 1.5"), "inconclusive");
}

TEST(Verdicts, WhatOscillatesHasNoLimit) {
  EXPECT_EQ(on_chain({{"example", "cyclic"}}, "10..1000", "state ~ 2"), fail);
  EXPECT_EQ(on_chain({{"example", "cyclic"}, {"start", "A"}}, "10..1000", "occupancy ~ 1/3"), pass);
}

TEST(Verdicts, SamplesThatAllEqualTheExactMeanAreComparedForEquality) {
  const ParameterTexts cycle{{"example", "cyclic"}, {"start", "A"}};
  EXPECT_EQ(on_chain(cycle, "30", "occupancy = 1/3"), pass);
  EXPECT_EQ(on_chain(cycle, "30", "occupancy = 0.9"), fail);
  EXPECT_EQ(on_chain(cycle, "30", "occupancy < 0.9"), pass);
  EXPECT_EQ(finding_of("100", "1e9", "records = 100", 100).verdict, inconclusive);
}

TEST_F(VerifyCommand, RefusesBadInput) {
  expect_refusal(kVerify + "--n 100 --theta 0.1,0.01 --samples 1e15 --claim 'first ~ n'",
                 {"~", "--theta"});
  const std::string endless = kVerify + "--n 1,100 --theta 1 --samples 1e15 ";
  expect_refusal(endless, {"--claim"});
  expect_refusal(endless + "--claim records", {"--claim", "formula"});
  expect_refusal(endless + "--claim 'record = 1'", {"--claim", "records"});
  expect_refusal(endless + "--claim 'records = m'", {"--claim", "theta"});
  expect_refusal(endless + "--claim 'records = 1 < 2'", {"--claim"});
  expect_refusal(endless + "--claim 'records ~ 1/log(n)'", {"--claim", "n = 1"});
  expect_refusal("foata verify permutation", {"topic", "permutations"});
  expect_refusal("foata verify --samples 10", {"--effort"});
  expect_refusal("foata verify --false-alarm 0", {"--false-alarm"});
  expect_refusal("foata verify --claim 'records = 1'", {"model"});
}

}  // namespace
}  // namespace foata
