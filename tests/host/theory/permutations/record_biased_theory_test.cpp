#include <gtest/gtest.h>

#include <numbers>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/limit_laws.hpp"
#include "host/theory/permutations/record_biased_grid.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/theory/permutations/record_biased_limits.hpp"
#include "host/theory/permutations/record_biased_moments.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata::record_biased {
namespace {

TEST(RecordBiasedTheory, MomentsMatchHighPrecisionValues) {
  struct Row {
    std::uint64_t n;
    double theta;
    Moments records, inversions, descents, first;
  };
  const std::vector<Row> rows = {
      {100,
       0.2,
       {1.97824195305316, 0.927948065083646},
       {2514.20870321878, 27527.6484716904},
       {49.8991935483871, 8.34999836415521},
       {83.5, 626.25}},
      {100,
       50,
       {55.2654291823894, 21.4844417935615},
       {1379.00301496854, 36024.6613077797},
       {33.2214765100671, 11.1235402106309},
       {2.94117647058824, 5.4897524620708}},
      {100,
       1000000000,
       {99.9999950500003, 4.94999934330007e-06},
       {0.000166649987584576, 0.00833249883766638},
       {4.94999950995005e-06, 4.9499988582002e-06},
       {1.000000099, 9.9000009504e-08}},
      {1000,
       1e-06,
       {1.00000748446922, 7.48446757268682e-06},
       {250249.499496758, 27736041.833752},
       {499.999999499499, 83.3333334166665},
       {999.999001000999, 0.499498751751622}},
      {1000,
       1000,
       {693.397243059938, 193.022097226636},
       {96601.9229084388, 31547313.6167843},
       {249.874937468734, 114.583325513015},
       {1.998001998002, 1.99002992616565}},
      {1000000,
       2,
       {26.7854554457294, 24.2057231783305},
       {249999250013.393, 2.7777902776875e+16},
       {499999.000001, 83333.5},
       {333334, 55555611111}},
      {1000000,
       1000000000,
       {999500.333583034, 499.333583532667},
       {166541766.666447, 83216805442427.2},
       {499.500000499001, 498.834915914341},
       {1.000999998999, 0.001000998994996}},
      {1000000000,
       1000000000,
       {693147180.809945, 193147180.434945},
       {9.65735903083991e+16, 3.15425648225108e+25},
       {249999999.875, 114583333.333333},
       {1.999999998, 1.99999999}},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(testing::Message() << row.n << ' ' << row.theta);
    EXPECT_TRUE(is_close(records(row.n, row.theta), row.records));
    EXPECT_TRUE(is_close(inversions(row.n, row.theta), row.inversions));
    EXPECT_TRUE(is_close(descents(row.n, row.theta), row.descents));
    EXPECT_TRUE(is_close(first(row.n, row.theta), row.first));
  }
}

TEST(RecordBiasedTheory, MomentsSurviveExtremeSizesAndParameters) {
  EXPECT_TRUE(is_close(records(1'000'000'000'000, 1e-30), {1, 2.820823678082958e-29}));
  EXPECT_TRUE(
      is_close(records(1'000'000'000'000'000'000, 0.5), {21.70502084995712, 20.47132029982095}));
  EXPECT_TRUE(is_close(records(1'000'000'000'000'000'000, 1e24),
                       {9.999995000003333e17, 499999333334.0833}));
  EXPECT_TRUE(is_close(inversions(1'000'000'000'000'000'000, 1e24),
                       {1.666665416667667e29, 8.333321666680556e46}));
  EXPECT_TRUE(is_close(records(1'000'000'000'000, 0), {1, 0}));
  EXPECT_TRUE(is_close(inversions(10, 1e300).mean, 1.65e-298));
  EXPECT_TRUE(is_close(inversions(100, 1e12).mean, 1.6665000e-7, 1e-7));
  EXPECT_TRUE(is_close(inversions(4'294'967'297, 1).mean, 4611686019501129728.0));
}

TEST(RecordBiasedTheory, ShapesShowHowFarTheGaussianLimitIs) {
  EXPECT_NEAR(records_shape(1'000'000, 1).value_or(LawShape{}).skewness, 0.2606, 5e-5);
  EXPECT_NEAR(inversions_shape(100'000'000, 1).value_or(LawShape{}).excess_kurtosis, -2.16e-8,
              1e-14);
}

TEST(RecordBiasedTheory, LawsMatchKnownPoints) {
  EXPECT_TRUE(is_close(probability_of(records_law(100, 50), 51), 0.0562925477836, 1e-11));
  EXPECT_TRUE(is_close(probability_of(records_law(100, 50), 65), 0.00948350544194, 1e-11));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 50), 1189), 0.00131350917703, 1e-11));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 50), 1759), 0.000292252436465, 1e-11));
  EXPECT_TRUE(is_close(probability_of(descents_law(100, 50), 30), 0.0753618856377, 1e-11));
  EXPECT_TRUE(is_close(probability_of(descents_law(100, 50), 40), 0.0152609523992, 1e-11));
  EXPECT_TRUE(is_close(probability_of(first_law(100, 50), 1), 0.335570469799, 1e-11));
  EXPECT_TRUE(is_close(probability_of(first_law(100, 50), 8), 0.0186954360422, 1e-11));
}

TEST(RecordBiasedTheory, LawsHaveTheExactMoments) {
  for (const double theta : {0.0, 1e-12, 0.5, 200.0, 1e7, 1e200}) {
    SCOPED_TRACE(theta);
    EXPECT_TRUE(is_close(moments_of(records_law(3000, theta)), records(3000, theta), 1e-12));
    EXPECT_TRUE(is_close(moments_of(inversions_law(150, theta)), inversions(150, theta), 1e-12));
    EXPECT_TRUE(is_close(moments_of(descents_law(3000, theta)), descents(3000, theta), 1e-12));
    EXPECT_TRUE(is_close(moments_of(first_law(3000, theta)), first(3000, theta), 1e-12));
  }
}

TEST(RecordBiasedTheory, LawsKeepTheirFarTails) {
  // The identity and its reverse alone have these values.
  const double identity = std::exp(100 * std::log(3) - std::lgamma(103) + std::lgamma(3));
  const double reverse = identity / std::pow(3, 99);
  EXPECT_TRUE(is_close(probability_of(records_law(100, 3), 100), identity, 1e-12));
  EXPECT_TRUE(is_close(probability_of(descents_law(100, 3), 99), reverse, 1e-12));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 3), 0), identity, 1e-12));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 3), 4950), reverse, 1e-12));
}

TEST(RecordBiasedTheory, RefusesSizesPastTheLimits) {
  EXPECT_THROW(records_law(kLargestRecordsLawN + 1, 1), BadInput);
  EXPECT_THROW(inversions_law(kLargestInversionsLawN + 1, 1), BadInput);
  EXPECT_THROW(descents_law(kLargestDescentsLawN + 1, 1), BadInput);
  EXPECT_THROW(first_law(kLargestFirstLawN + 1, 1), BadInput);
  EXPECT_THROW(expected_grid(kLargestGridN + 1, 1, 4), BadInput);
  EXPECT_THROW(records_law(0, 1), BadInput);
}

double distance_to_gaussian(const DiscreteLaw& law) {
  const Moments moments = moments_of(law);
  const auto cdf = [&](double x) {
    return gaussian_cdf(x, moments.mean, moments.variance.value_or(0));
  };
  return kolmogorov_distance(law, cdf, Continuity::kCorrected);
}

TEST(RecordBiasedTheory, LawsLieAtKnownDistancesFromTheirLimits) {
  EXPECT_NEAR(distance_to_gaussian(records_law(200, 2)), 0.018, 5e-4);
  EXPECT_NEAR(distance_to_gaussian(inversions_law(200, 2)), 0.0002, 5e-5);
  EXPECT_NEAR(distance_to_gaussian(descents_law(200, 2)), 0.0005, 5e-5);
  // The value k stands for the interval from (k - 1) / n to k / n.
  const auto beta = [](double x) { return beta_one_cdf((x - 0.5) / 200, 2); };
  EXPECT_NEAR(kolmogorov_distance(first_law(200, 2), beta, Continuity::kCorrected), 0.0012, 5e-5);
}

TEST(RecordBiasedTheory, GridMatchesKnownCells) {
  EXPECT_TRUE(has_masses(expected_grid(100, 50, 4),
                         {0.124161073826, 0.113550508059, 0.0122882629365, 1.55178899227e-07,
                          0.0419463087248, 0.0525568744913, 0.143208553847, 0.0122882629365,
                          0.0419463087248, 0.0419463087248, 0.0525568744913, 0.113550508059,
                          0.0419463087248, 0.0419463087248, 0.0419463087248, 0.124161073826},
                         1e-12));
}

TEST(RecordBiasedTheory, LargeGridIsSymmetricAndNearThePermuton) {
  constexpr std::uint32_t kSize = 48;
  const GridMass grid = expected_grid(10'000'000, 5e6, kSize);
  std::vector<double> mirrored;
  for (std::size_t x = kSize; x-- > 0;) {
    for (std::size_t y = kSize; y-- > 0;) mirrored.push_back(grid.mass[y * kSize + x]);
  }
  EXPECT_TRUE(has_masses(grid, mirrored));
  EXPECT_TRUE(has_masses(grid, permuton_grid(0.5, kSize).mass, 1e-4));
}

TEST(RecordBiasedTheory, Permuton) {
  EXPECT_TRUE(has_masses(permuton_grid(1, 2), {0.375, 0.125, 0.125, 0.375}));
  EXPECT_TRUE(has_masses(permuton_grid(0, 2), {0.25, 0.25, 0.25, 0.25}));
  EXPECT_TRUE(has_masses(permuton_grid(1e300, 2), {0.5, 0, 0, 0.5}));
  EXPECT_TRUE(is_close(permuton_cdf(0.9, 0.2, 0.5), 14.0 / 75));
  EXPECT_TRUE(is_close(permuton_curve(0.5, 0.5), 0.75));
  EXPECT_TRUE(is_close(mass_on_curve(1), std::numbers::ln2));
  EXPECT_TRUE(is_close(mass_on_curve(1e-8), 1e-8 * std::log1p(1e8)));
  EXPECT_TRUE(is_close(mass_below_curve(1e8), 0.5e-8 - 1e-16 / 3));
  EXPECT_TRUE(is_close(4 * inversions_limit(1e8).mean, 6.6666666e-9, 1e-8));
  EXPECT_TRUE(is_close(records_limit(0), {0, 0}));
  EXPECT_TRUE(is_close(inversions_limit(0), {0.25, 1.0 / 36}));
}

TEST(RecordBiasedTheory, ExactValuesTendToTheLimitConstants) {
  constexpr std::uint64_t kN = 1'000'000'000'000'000'000;
  constexpr double kSize = 1e18;
  const auto scaled = [](const Moments& moments, double mean_unit, double variance_unit) {
    return Moments{moments.mean / mean_unit, moments.variance.value_or(0) / variance_unit};
  };
  for (const double lambda : {1e-8, 0.5, 3.0, 1e8}) {
    const double theta = lambda * kSize;
    EXPECT_TRUE(is_close(scaled(records(kN, theta), kSize, kSize), records_limit(lambda), 1e-9));
    EXPECT_TRUE(is_close(scaled(descents(kN, theta), kSize, kSize), descents_limit(lambda)));
    EXPECT_TRUE(is_close(scaled(inversions(kN, theta), 1e36, 1e54), inversions_limit(lambda)));
    const Mispredictions misses =
        mean_mispredictions(kN, insertion_code(theta), MinMaxSearch::kPairs, Predictor::kTwoBit);
    EXPECT_TRUE(is_close(misses.total() / kSize,
                         mispredictions_limit(lambda, MinMaxSearch::kPairs, Predictor::kTwoBit),
                         1e-8));
  }
}

TEST(RecordBiasedTheory, AlgorithmCostsMatchTheirRecurrences) {
  const InsertionCode code = insertion_code(1000);
  EXPECT_TRUE(is_close(mean_insertion_sort_comparisons(1000, code), 97600.2305111957));
  struct Row {
    std::uint64_t n;
    double theta;
    MinMaxSearch search;
    Predictor predictor;
    Mispredictions misses;
  };
  const std::vector<Row> rows = {
      {101,
       500,
       MinMaxSearch::kPairs,
       Predictor::kTwoBit,
       {6.55918655133, 0.180633110825, 2.67353420432}},
      {1000, 1, MinMaxSearch::kNaive, Predictor::kTwoBit, {0, 6.93501369272, 6.93501369272}},
      {1000,
       100,
       MinMaxSearch::kPairs,
       Predictor::kOneBit,
       {242.450456216, 4.71913841444, 190.857592095}},
      {1000, 1000, MinMaxSearch::kNaive, Predictor::kOneBit, {0, 1.38329673425, 386.792488118}},
      {1000,
       1000,
       MinMaxSearch::kPairs,
       Predictor::kTwoBit,
       {150.137507384, 0.692141558327, 67.0777458592}},
  };
  for (const Row& row : rows) {
    const Mispredictions misses =
        mean_mispredictions(row.n, insertion_code(row.theta), row.search, row.predictor);
    EXPECT_TRUE(is_close(misses.pair, row.misses.pair, 1e-11));
    EXPECT_TRUE(is_close(misses.min, row.misses.min, 1e-11));
    EXPECT_TRUE(is_close(misses.max, row.misses.max, 1e-11));
  }
}

TEST(RecordBiasedTheory, MispredictionLimitsAndCrossovers) {
  EXPECT_TRUE(is_close(mispredictions_limit(0.1, MinMaxSearch::kNaive, Predictor::kOneBit),
                       0.297760872741, 1e-11));
  EXPECT_TRUE(is_close(mispredictions_limit(0.1, MinMaxSearch::kNaive, Predictor::kTwoBit),
                       0.230756025842, 1e-11));
  EXPECT_TRUE(is_close(mispredictions_limit(0.1, MinMaxSearch::kPairs, Predictor::kOneBit),
                       0.431745345569, 1e-11));
  EXPECT_TRUE(is_close(mispredictions_limit(0.1, MinMaxSearch::kPairs, Predictor::kTwoBit),
                       0.400227902985, 1e-11));
  EXPECT_TRUE(is_close(crossover_lambda(Predictor::kOneBit), (std::sqrt(34) - 4) / 6));
  EXPECT_TRUE(is_close(crossover_lambda(Predictor::kTwoBit), 0.333512746761, 1e-11));
}

}  // namespace
}  // namespace foata::record_biased
