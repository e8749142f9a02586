#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "host/models/model.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/permutations/enumeration.hpp"
#include "host/theory/permutations/theories.hpp"
#include "tests/host/theory/closeness.hpp"
#include "tests/support/program.hpp"

namespace foata::test {
namespace {

class ExactCommand : public ProgramTest {
 protected:
  Json exact(const std::string& setting, const std::string& statistic) const {
    return json_of("foata exact " + setting + " --stats " +
                   statistic)["statistics"][statistic]["exact"];
  }
};

TEST_F(ExactCommand, VanishingThetaGivesTheLimitLaw) {
  for (const std::string theta : {"0", "1e-300"}) {
    const std::string setting = "record-biased --n 10 --theta " + theta;
    EXPECT_DOUBLE_EQ(exact(setting, "records")["mean"], 1);
    EXPECT_DOUBLE_EQ(exact(setting, "descents")["mean"], 5);
    EXPECT_DOUBLE_EQ(exact(setting, "inversions")["mean"], 27);
    const Json first = exact(setting, "first");
    EXPECT_DOUBLE_EQ(first["mean"], 10);
    EXPECT_DOUBLE_EQ(first["distribution"]["probabilities"].back(), 1);
  }
}

TEST_F(ExactCommand, HugeThetaKeepsItsDigits) {
  const Json identity = exact("record-biased --n 10 --theta 1e300", "inversions");
  EXPECT_NEAR(identity["mean"], 1.65e-298, 1e-310);
  EXPECT_EQ(identity["distribution"]["first"], 0);
  EXPECT_EQ(identity["distribution"]["probabilities"][0], 1);
  expect_refusal("foata exact record-biased --n 10 --theta n^400", {"--theta"});

  EXPECT_NEAR(exact("record-biased --n 100 --theta 1e12", "inversions")["mean"], 1.6665e-7, 1e-14);
  const Json limit = exact("record-biased --n 100 --theta '1e8*n'", "inversions")["limits"].back();
  EXPECT_EQ(limit["regime"], "theta = lambda n");
  EXPECT_NEAR(limit["mean"].get<double>() / (100 * 100 / 4.0), 6.6666666e-9, 1e-16);
}

TEST_F(ExactCommand, LargeSizesGiveMomentsAndLimitsWithoutDistributions) {
  const Json inversions = exact("record-biased --n 1e6 --theta 1", "inversions");
  EXPECT_DOUBLE_EQ(inversions["mean"], 249999750000);
  EXPECT_NEAR(inversions["variance"], 2.7777819e16, 1e9);
  EXPECT_FALSE(inversions.contains("distribution"));
  const Json first = exact("record-biased --n 1e12 --theta 3", "first");
  EXPECT_EQ(first["limits"][0]["family"], "beta");
  EXPECT_EQ(first["limits"][0]["b"], 3);
}

TEST_F(ExactCommand, SlowDistributionsComeOnRequestUpToTheirLimit) {
  const std::string setting = "record-biased --n 20000 --theta 2";
  EXPECT_FALSE(exact(setting, "records").contains("distribution"));
  EXPECT_TRUE(exact(setting + " --distribution", "records").contains("distribution"));
  expect_refusal("foata exact " + setting + " --distribution", {"2000", "inversions", "Gaussian"});
  expect_refusal("foata exact uniform --n 11 --stats lis --distribution", {"lis", "foata run"});
  const Outcome listed = shell("foata exact record-biased --n 3 --theta 2 --distribution");
  EXPECT_NE(listed.out.find("3  0.333333333333       1\n"), std::string::npos) << listed.out;
}

TEST_F(ExactCommand, LimitLawsAreAsNearAsTheyShouldBe) {
  const auto distance = [&](const std::string& setting, const std::string& statistic, int limit) {
    return exact(setting, statistic)["limits"][limit]["distance"].get<double>();
  };
  const std::string fixed = "record-biased --n 200 --theta 2";
  EXPECT_NEAR(distance(fixed, "records", 0), 0.018, 0.0005);
  EXPECT_NEAR(distance(fixed, "descents", 0), 0.0005, 0.00005);
  EXPECT_NEAR(distance(fixed, "first", 0), 0.0012, 0.00005);
  EXPECT_LT(distance("record-biased --n 1e4 --theta n", "first", 0), 1e-4);
  EXPECT_LT(distance("ewens --n 1e4 --theta 3", "fixed_points", 0), 1e-3);
  EXPECT_LT(distance("ewens --n 1e4 --theta n", "fixed_points", 1), 0.01);
  EXPECT_LT(distance("mallows --n 400 --q 0.5", "first", 0), 1e-12);
  for (const std::string statistic : {"records", "descents", "inversions"})
    EXPECT_LT(distance("mallows --n 400 --q 0.5", statistic, 1), 0.05) << statistic;
  EXPECT_LT(distance("mallows --n 400 --q 2", "inversions", 1), 0.05);
}

TEST_F(ExactCommand, GridComesWithItsPermuton) {
  const Json grid = json_of("foata exact record-biased --n 1000 --theta n --grid 2")["grid"];
  const Json& limit = grid["limit"];
  EXPECT_EQ(limit["lambda"], 1);
  EXPECT_EQ(limit["mass"], Json::parse("[[0.375, 0.125], [0.125, 0.375]]"));
  EXPECT_DOUBLE_EQ(limit["mass_on_curve"], std::numbers::ln2);
  EXPECT_DOUBLE_EQ(limit["mass_off_curve"], 1 - std::numbers::ln2);
  EXPECT_EQ(grid["mass"], grid["exact"]["mass"]);
  EXPECT_NEAR(grid["mass"][0][0], 0.375, 1e-3);

  const Json far = json_of("foata exact record-biased --n 1e12 --theta n --grid 2")["grid"];
  EXPECT_TRUE(far["mass"].is_null());
  EXPECT_EQ(far["limit"], limit);
}

TEST_F(ExactCommand, RunCarriesTheExpectedGridOfEachModel) {
  for (const std::string model :
       {"record-biased --theta 200", "ewens --theta 200", "mallows --q 0.99", "uniform"}) {
    const Json grid =
        json_of("foata run " + model + " --n 300 --grid 3 --samples 1000 --seed 1")["grid"];
    EXPECT_NEAR(grid["mass"][0][1], grid["exact"]["mass"][0][1], 2e-3) << model;
    EXPECT_NEAR(grid["limit"]["mass"][0][1], grid["exact"]["mass"][0][1], 2e-3) << model;
  }
}

TEST_F(ExactCommand, EnumerationGivesAnyStatisticInItsOwnUnits) {
  // Of the 120 permutations of length 5, 42 avoid a given pattern.
  const Json pattern = exact("uniform --n 5", "pattern_132")["distribution"];
  EXPECT_DOUBLE_EQ(pattern["width"], 0.1);
  EXPECT_DOUBLE_EQ(pattern["probabilities"][0], 42.0 / 120);
  EXPECT_DOUBLE_EQ(exact("uniform --n 4", "lis")["mean"], 58.0 / 24);
  EXPECT_EQ(exact("mallows --n 7 --q 1e300", "lds")["mean"], 7);
  EXPECT_EQ(exact("ewens --n 7 --theta 0", "longest_cycle")["mean"], 7);
}

void expect_formulas_match(const Theory& theory, std::uint64_t n, const Weight& weight,
                           std::uint32_t bits) {
  for (const StatisticInfo& info : find_model("uniform").statistics) {
    const auto moments = theory.moments(info.name);
    if (!moments) continue;
    SCOPED_TRACE(testing::Message()
                 << info.name << ", n = " << n << ", " << weight.base << "^" << weight.statistic);
    const DiscreteLaw law = enumerated_law(n, weight, info.name, bits).value();
    const Moments counted = moments_of(law);
    const double divisor =
        info.name.starts_with("pattern") ? static_cast<double>(n * (n - 1) * (n - 2)) / 6 : 1;
    EXPECT_NEAR(moments->mean * divisor, counted.mean, 1e-12);
    if (moments->variance) {
      EXPECT_NEAR(*moments->variance * divisor * divisor, counted.variance.value(), 1e-12);
    }
    const DiscreteLaw stated = theory.law(info.name).value();
    for (std::uint64_t value = 0; value <= n * n; ++value)
      EXPECT_NEAR(probability_of(stated, value), probability_of(law, value), 1e-14);
  }
}

TEST(PermutationTheories, MatchEnumeration) {
  for (std::uint64_t n = 1; n <= 6; ++n) {
    for (const std::uint32_t bits : {1U, 2U}) {
      expect_formulas_match(*uniform_theory(n, bits), n, {"records", 1}, bits);
      for (const double theta : {0.0, 0.3, 1.0, 4.0}) {
        expect_formulas_match(*record_biased_theory(n, theta, bits), n, {"records", theta}, bits);
        expect_formulas_match(*ewens_theory(n, theta, bits), n, {"cycles", theta}, bits);
      }
      for (const double q : {0.3, 4.0})
        expect_formulas_match(*mallows_theory(n, q, bits), n, {"inversions", q}, bits);
    }
  }
}

}  // namespace
}  // namespace foata::test
