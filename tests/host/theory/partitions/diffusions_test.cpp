#include <numeric>
#include <random>

#include "host/theory/numerics.hpp"
#include "host/theory/partitions/besq.hpp"
#include "host/theory/partitions/exit_limits.hpp"
#include "host/theory/partitions/lineages.hpp"
#include "host/theory/partitions/wright_fisher.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata {
namespace {

using Numbers = std::vector<double>;

constexpr double kPrinted = 1e-10;  // the expected values have 11 digits
const Numbers kShares{0.2, 0.3, 0.5};

void expect_cdf(const Cdf& cdf, const Numbers& at_half_one_three) {
  EXPECT_NEAR(cdf(0.5), at_half_one_three[0], kPrinted);
  EXPECT_NEAR(cdf(1), at_half_one_three[1], kPrinted);
  EXPECT_NEAR(cdf(3), at_half_one_three[2], kPrinted);
}

TEST(BesqLaw, AbsorbedMatchesQuadratureOfTheDensity) {
  struct Known {
    double dimension, time, absorbed, mean, square;
    Numbers cdf;
  };
  for (const auto& [dimension, time, absorbed, mean, square, cdf] : std::vector<Known>{
           {0, 0.1, 0.0067379469991, 1, 1.4, {0.23130844934, 0.56391666858, 0.99255079819}},
           {-1,
            0.5,
            0.57240670447,
            0.62890414519,
            1.7860570107,
            {0.69174749234, 0.77926691293, 0.94499333338}},
           {-3.4,
            0.5,
            0.88183923774,
            0.1554455632,
            0.402952528,
            {0.91877086272, 0.94432062696, 0.98801211541}},
           {1,
            0.5,
            0.15729920705,
            1.4716049381,
            4.729266887,
            {0.34724346332, 0.50233886749, 0.84978586517}}}) {
    SCOPED_TRACE(dimension);
    const BesqLaw law{dimension, 1, true};
    EXPECT_NEAR(law.lifetime_cdf(time), absorbed, kPrinted);
    EXPECT_NEAR(law.value_cdf(time)(0), absorbed, kPrinted);
    EXPECT_TRUE(is_close(law.value(time), {mean, square - mean * mean}, 1e-9));
    expect_cdf(law.value_cdf(time), cdf);
  }
}

TEST(BesqLaw, WithoutAbsorptionIsNoncentralChiSquared) {
  expect_cdf(BesqLaw{0.5, 1}.value_cdf(0.5), {0.42715344219, 0.57725330308, 0.88021195805});
  expect_cdf(BesqLaw{3, 1}.value_cdf(0.5), {0.087873111807, 0.22073308707, 0.68477001211});
}

TEST(BesqLaw, KeepsItsDigitsAtExtremeTimes) {
  for (const double time : {1e-12, 1e-2, 1e12}) {
    EXPECT_TRUE(is_close(BesqLaw{0, 1, true}.value(time), {1, 4 * time}, 1e-12)) << time;
  }
}

TEST(BesqLaw, LifetimesHaveHeavyTails) {
  const BesqLaw tables{-1, 1, true};
  EXPECT_NEAR(tables.lifetime_cdf(1), 0.801252, 5e-7);
  EXPECT_EQ(tables.lifetime().mean, 1);
  EXPECT_EQ(tables.lifetime().variance, INFINITY);
  EXPECT_EQ((BesqLaw{0, 1, true}.lifetime().mean), INFINITY);
  EXPECT_TRUE(is_close(BesqLaw{-6, 1, true}.lifetime(), {1. / 6, 1. / 72}));
}

TEST(Lineages, MatchTheSeriesInHighPrecision) {
  const Numbers neutral{0, 0.050946876617, 0.30367540161, 0.41703242977, 0.19155935215};
  const Numbers weighted{0.1719033121, 0.44518400271, 0.30242263096, 0.073113641476,
                         0.007080496289};
  for (std::size_t lines = 0; lines < neutral.size(); ++lines) {
    EXPECT_NEAR(probability_of(lineage_law(0, 0.8), lines), neutral[lines], kPrinted);
    EXPECT_NEAR(probability_of(lineage_law(3.5, 0.8), lines), weighted[lines], kPrinted);
  }
}

// M (M - 1) ... (M - k + 1) / ((M + A) ... (M + A + k - 1)) has the mean exp(-k (k + A - 1) T / 2).
void expect_eigenfunctions(double weight, double time) {
  const DiscreteLaw law = lineage_law(weight, time);
  const double turning = std::sqrt(weight * weight / 4 + 2 / time) - weight / 2;
  for (const double order : {0.0, 1.0, 2.0, std::ceil(turning), std::ceil(3 * turning)}) {
    Wide mean = 0;
    Wide value = 0;
    for (std::size_t entry = 0; entry < law.probabilities.size(); ++entry) {
      const Wide lines = law.first + entry;
      if (value > 0) {
        value *= lines / (lines - order) * (weight + (lines - 1)) / (weight + (lines - 1 + order));
      } else if (lines >= order) {
        value = 1;
        for (int k = 0; k < order; ++k) value *= (lines - k) / (lines + weight + k);
      }
      mean += law.probabilities[entry] * value;
      if (order == 0) value = 0;
    }
    const Wide expected = std::exp(-order * (Wide{weight} + (order - 1)) * time / 2);
    EXPECT_LT(std::abs(mean - expected), 2e-15L)
        << "A " << weight << ", T " << time << ", k " << order;
  }
}

TEST(Lineages, HaveTheirEigenfunctionsAtAnyTimeAndWeight) {
  for (const double time : {1e-7, 1e-3, 0.05, 0.8, 0.82, 1e9}) expect_eigenfunctions(0, time);
  expect_eigenfunctions(1, 0.3);
  expect_eigenfunctions(1e-6, 1e6);
  expect_eigenfunctions(3e7, 1e-6);
  std::mt19937_64 random(1);
  std::uniform_real_distribution exponent(-4.0, 1.0);
  for (int trial = 0; trial < 60; ++trial) {
    const double weight = std::pow(10, 1.6 * exponent(random) + 3);
    expect_eigenfunctions(weight, std::pow(10, exponent(random)));
  }
}

TEST(WrightFisherLaw, NeutralMatchesTheLineageSeries) {
  const WrightFisherLaw law{kShares, {0, 0, 0}};
  EXPECT_NEAR(mean_fixation_time(kShares), 0.77476089209, kPrinted);
  EXPECT_NEAR(law.mean_heterozygosity(0.4), 0.27858395775, kPrinted);
  EXPECT_NEAR(law.fixed(0.2), 0.042257539336, kPrinted);
  EXPECT_NEAR(law.fixed(1.0), 0.75050901258, kPrinted);
  EXPECT_NEAR(law.first_share_cdf(0.4)(1 - 1e-13), 1 - law.fixed(0, 0.4), 1e-12);
  EXPECT_TRUE(is_close(law.mean_heterozygosity(100), 0.62 * std::exp(-200.0)));
}

TEST(WrightFisherLaw, TheLawOfAShareHasItsMoments) {
  const Cdf cdf = WrightFisherLaw{kShares, {0.5, 1, 2}}.first_share_cdf(0.2);
  const Numbers moments{0.17123344593, 0.056685437874, 0.024427148697, 0.0123211037};
  for (std::size_t p = 1; p <= moments.size(); ++p) {
    const Wide moment = smooth_integral(0x1p-40, 1, [&](Wide x) {
      return p * std::pow(x, p - 1) * (1 - cdf(static_cast<double>(x)));
    });
    EXPECT_NEAR(static_cast<double>(moment), moments[p - 1], 1e-9) << p;
  }
  EXPECT_TRUE(is_close(WrightFisherLaw{kShares, {0.5, 1, 2}}.first_share(0.2),
                       {moments[0], moments[1] - moments[0] * moments[0]}, 1e-9));
}

TEST(ExitLimits, MatchQuadratureForTrees) {
  const Numbers unrooted{-0.5, -0.5, -0.5};
  const Numbers rooted{-0.5, -0.5, 0.5};
  EXPECT_EQ(exit_rate(unrooted), 9);
  EXPECT_EQ(exit_rate(rooted), 4.5);
  EXPECT_EQ(exit_rate(Numbers{-0.5, 0}), 0);
  EXPECT_NEAR(exit_law(kShares, unrooted)[0], 0.55653567146, kPrinted);
  EXPECT_NEAR(exit_law(kShares, unrooted)[2], 0.12804918431, kPrinted);
  EXPECT_NEAR(exit_law(kShares, rooted)[1], 0.37353003905, kPrinted);
  EXPECT_NEAR(mean_exit_time(kShares, unrooted).value_or(0), 0.1832211162, kPrinted);
  EXPECT_NEAR(mean_exit_time(kShares, rooted).value_or(0), 0.18872202395, kPrinted);
}

TEST(ExitLimits, SumToOneFromAnyStart) {
  for (const Numbers& shares : {Numbers{1e-30, 0.5, 0.5}, Numbers{0.999, 5e-4, 5e-4}, kShares}) {
    for (const Numbers& weights : {Numbers{-10, -10, -10}, Numbers{-1e-3, -10, 3}}) {
      const Numbers law = exit_law(shares, weights);
      EXPECT_NEAR(std::reduce(law.begin(), law.end()), 1, 1e-12);
      EXPECT_GT(mean_exit_time(shares, weights).value_or(0), 0);
    }
  }
}

}  // namespace
}  // namespace foata
