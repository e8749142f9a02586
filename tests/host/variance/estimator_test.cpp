#include "host/variance/estimator.hpp"

#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "host/cpu/cpu_backend.hpp"
#include "host/driver/job.hpp"
#include "host/variance/regression.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

using Numbers = std::vector<double>;

const StatisticResult& statistic_of(const Result& result, const std::string& name) {
  return *std::ranges::find(result.statistics, name, &StatisticResult::name);
}

// Each sample's values by the reference, on the stream that the estimator gives it.
std::map<std::string, Numbers> values_of(const Request& request) {
  const Job job(request, Product::tallies, 0);
  const Demand demand = job.demand(job.samples, 0);
  std::vector<uint64_t> words(demand.statistics.size());
  std::vector<uint64_t> counts(job.layout.cells);
  std::map<std::string, Numbers> values;
  for (uint64_t s = 0; s < job.samples; ++s) {
    job.experiment().reference(stream_of(job.seed, s, job.work(1).coupling), demand,
                               {words, {}, counts.data()});
    for (std::size_t c = 0; c < words.size(); ++c)
      values[demand.statistics[c]].push_back(job.ranges[c].value_of(words[c]));
  }
  return values;
}

double count_of(const Numbers& x) { return static_cast<double>(x.size()); }
double mean_of(const Numbers& x) { return std::reduce(x.begin(), x.end()) / count_of(x); }

double centred_sum(const Numbers& x, const Numbers& y) {
  const double x_mean = mean_of(x);
  const double y_mean = mean_of(y);
  double sum = 0;
  for (std::size_t k = 0; k < x.size(); ++k) sum += (x[k] - x_mean) * (y[k] - y_mean);
  return sum;
}

double variance_of_mean(const Numbers& x) {
  return centred_sum(x, x) / (count_of(x) - 1) / count_of(x);
}

Numbers unit_means(const Numbers& x, std::size_t unit) {
  Numbers means(x.size() / unit);
  for (std::size_t k = 0; k < x.size(); ++k) means[k / unit] += x[k] / static_cast<double>(unit);
  return means;
}

void expect_estimate(const Request& request, const std::string& name, double mean, double variance,
                     double degrees_of_freedom) {
  const Result result = run(request);
  const StatisticResult& statistic = statistic_of(result, name);
  const Summary& sampled = statistic.sampled.value();
  EXPECT_NEAR(sampled.mean.value(), mean, 1e-11 * std::abs(mean));
  EXPECT_NEAR(sampled.standard_error.value(), std::sqrt(variance), 1e-9 * std::sqrt(variance));
  EXPECT_EQ(statistic.reduced.value().degrees_of_freedom, degrees_of_freedom);
}

TEST(Estimator, TakesTheMeansOfPairsAndOfHypercubesAsItsUnits) {
  for (const auto& [option, unit] :
       std::map<std::string, std::size_t>{{"--antithetic", 2}, {"--stratify words", 16}}) {
    const Request request = request_of("bin-packing --n 30 " + option, 160);
    auto values = values_of(request);
    for (const char* name : {"bins", "empty_space"}) {
      const Numbers units = unit_means(values[name], unit);
      expect_estimate(request, name, mean_of(units), variance_of_mean(units), count_of(units) - 1);
    }
  }
}

TEST(Estimator, FitsAControlByLeastSquares) {
  const Request request = request_of("uniform --n 30 --stats lis --control inversions", 50);
  auto values = values_of(request);
  const Numbers& x = values["inversions"];
  const Numbers& y = values["lis"];
  const double slope = centred_sum(x, y) / centred_sum(x, x);
  const double error = mean_of(x) - 30 * 29 / 4.0;
  const double variance = (centred_sum(y, y) - slope * centred_sum(x, y)) / 48 *
                          (1.0 / 50 + error * error / centred_sum(x, x));
  expect_estimate(request, "lis", mean_of(y) - slope * error, variance, 48);
  expect_estimate(request, "inversions", mean_of(x), variance_of_mean(x), 49);

  const ReducedMean reduced = statistic_of(run(request), "lis").reduced.value();
  EXPECT_NEAR(reduced.coefficients.at(0).second, slope, 1e-12);
  EXPECT_NEAR(reduced.gain.value(), variance_of_mean(y) / variance, 1e-9);
  EXPECT_NEAR(reduced.margin.value(), 2.010635 * std::sqrt(variance), 1e-6);
}

TEST(Estimator, SubtractsAControlWithAFixedCoefficient) {
  const Request request = request_of("uniform --n 30 --stats lis --control inversions=-0.5", 50);
  auto values = values_of(request);
  Numbers z = values["lis"];
  for (std::size_t k = 0; k < z.size(); ++k) z[k] += 0.5 * (values["inversions"][k] - 217.5);
  expect_estimate(request, "lis", mean_of(z), variance_of_mean(z), 49);
  EXPECT_LT(statistic_of(run(request), "lis").reduced.value().gain.value(), 0.1);
}

TEST(Estimator, DropsAControlThatFollowsFromOthersOrIsConstant) {
  const auto lis = [](const std::string& controls) {
    return statistic_of(run(request_of("uniform --n 30 --stats lis --control " + controls, 200)),
                        "lis");
  };
  const StatisticResult with_runs = lis("descents,runs,inversions");
  const StatisticResult without = lis("descents,inversions");
  EXPECT_NEAR(with_runs.sampled.value().mean.value(), without.sampled.value().mean.value(), 1e-12);
  EXPECT_EQ(with_runs.reduced.value().degrees_of_freedom, 197);
  EXPECT_EQ(with_runs.reduced.value().coefficients.at(1).second, 0);

  const Result constant = run(request_of("record-biased --n 9 --theta 0 --control records", 99));
  EXPECT_EQ(statistic_of(constant, "descents").reduced.value().degrees_of_freedom, 98);
}

TEST(Estimator, LooksBeyondTheDefaultStatisticsForControlsIfItMust) {
  const Result result = run(request_of("tsp --n 10 --algorithm two-opt --control all", 2000));
  const ReducedMean& reduced = result.statistics.at(0).reduced.value();
  EXPECT_THAT(reduced.coefficients, testing::Contains(testing::Key("mean_edge")));
  EXPECT_GT(reduced.gain.value(), 2);
}

TEST(Regression, SolvesTheNormalEquations) {
  const auto fit = variance::apply_controls({{4, 2, 10}, {2, 5, 9}, {10, 9, 40}}, {1, -1}, 12);
  EXPECT_THAT(fit.coefficients, testing::ElementsAre(2, 1));
  EXPECT_EQ(fit.correction, 1);
  EXPECT_EQ(fit.degrees_of_freedom, 10);
  EXPECT_NEAR(static_cast<double>(fit.variance), 11 * (12 + 13.0 / 16) / 10, 1e-12);
}

void expect_stratified(const Request& request, const std::vector<Numbers>& strata,
                       const Numbers& shares) {
  double mean = 0;
  double variance = 0;
  double degrees_of_freedom = 0;
  for (std::size_t k = 0; k < strata.size(); ++k) {
    mean += shares[k] * mean_of(strata[k]);
    variance += shares[k] * shares[k] * variance_of_mean(strata[k]);
    degrees_of_freedom += count_of(strata[k]) - 1;
  }
  expect_estimate(request, "inversions", mean, variance, degrees_of_freedom);
}

TEST(Estimator, AveragesTheStrataOfOneWord) {
  const Request request = request_of("uniform --n 4 --stratify word:3 --strata 4", 40);
  const Numbers values = values_of(request)["inversions"];
  std::vector<Numbers> strata(4);
  for (std::size_t k = 0; k < values.size(); ++k) strata[k % 4].push_back(values[k]);
  expect_stratified(request, strata, Numbers(4, 0.25));
}

TEST(Estimator, WeighsClassesByTheirExactProbabilities) {
  // The Eulerian numbers 1, 26, 66, 26, 1: the rare ends join their neighbours.
  const Request request = request_of("uniform --n 5 --stratify descents", 200);
  auto values = values_of(request);
  std::vector<Numbers> strata(3);
  for (std::size_t k = 0; k < 200; ++k) {
    strata[static_cast<std::size_t>(std::clamp(values["descents"][k], 1.0, 3.0)) - 1].push_back(
        values["inversions"][k]);
  }
  expect_stratified(request, strata, {27.0 / 120, 66.0 / 120, 27.0 / 120});
}

TEST(Estimator, AveragesAConditionalMeanInTheStatisticsPlace) {
  const Request request = request_of("bin-packing --n 30 --stats last_opens --conditional", 100);
  const Numbers chances = values_of(request)["opening_chance"];
  expect_estimate(request, "last_opens", mean_of(chances), variance_of_mean(chances), 99);
}

TEST(Estimator, ComparesTheSamplesThatEachSettingHasAlone) {
  const std::string words = "record-biased --n 40 --stats descents --theta ";
  const Numbers one = values_of(request_of(words + "2.5", 300))["descents"];
  const Numbers other = values_of(request_of(words + "3.5", 300))["descents"];
  Numbers differences(one.size());
  std::ranges::transform(one, other, differences.begin(), std::minus());
  const Request request = request_of(words + "2.5 --versus theta=3.5", 300);
  expect_estimate(request, "descents_difference", mean_of(differences),
                  variance_of_mean(differences), 299);

  const StatisticResult difference = statistic_of(run(request), "descents_difference");
  const Summary& sampled = difference.sampled.value();
  EXPECT_EQ(sampled.range.value_of(sampled.min), std::ranges::min(differences));
  EXPECT_EQ(sampled.histogram.edges.front(), std::ranges::min(differences) - 0.5);
  EXPECT_NEAR(difference.reduced.value().gain.value(),
              (variance_of_mean(one) + variance_of_mean(other)) / variance_of_mean(differences),
              1e-9);
}

TEST(Estimator, FindsNoErrorWherePairsCancelAndALossWhereTheyAreAlike) {
  // Complemented words turn a uniform permutation upside down.
  const Result result = run(
      request_of("uniform --n 12 --stats inversions,spread=(inversions-33)^2 --antithetic", 2000));
  const StatisticResult& inversions = result.statistics[0];
  EXPECT_EQ(inversions.sampled.value().mean, 33);
  EXPECT_EQ(inversions.sampled.value().standard_error, 0);
  EXPECT_EQ(inversions.reduced.value().gain, INFINITY);
  EXPECT_NEAR(result.statistics[1].reduced.value().gain.value(), 0.5, 1e-3);
}

TEST(Estimator, GivesNoErrorFromOneUnitNorForSeriesOfCoupledSamples) {
  const Result result = run(request_of("uniform --n 12 --stratify words --profiles", 3));
  EXPECT_EQ(result.sampling.value().samples, 16);
  EXPECT_FALSE(result.statistics[0].sampled.value().standard_error);
  EXPECT_TRUE(std::isnan(result.series.at(0).standard_error.at(3)));
  EXPECT_EQ(result.notes.size(), 2);
}

TEST(Estimator, ReachesATargetErrorWithFewerSamples) {
  Request request = request_of("record-biased --n 100 --theta 50 --stats lis", 10'000'000);
  request.target_error = {.size = 0.01};
  request.estimator = {{"control", "records"}, {"stratify", "words"}};
  const Result result = run(request);
  EXPECT_EQ(result.sampling.value().ending, Ending::target_error);
  EXPECT_LE(result.statistics[0].sampled.value().standard_error.value(), 0.01);
  EXPECT_GT(result.statistics[0].reduced.value().degrees_of_freedom, 190);
  EXPECT_LT(result.sampling.value().samples, 4000);  // the plain mean takes 200,000
  EXPECT_EQ(result.sampling.value().samples % 16, 0);
}

// The model's first case in which it draws a statistic with a standard error.
std::optional<Request> request_for(const Model& model) {
  for (const Case& each : all_cases()) {
    const Request request = request_of(each.words, 32);
    if (request.model != model.name || each.objects || request.first_sample > 0 ||
        request.parameters.contains("grid") || !request.estimator.empty() ||
        !request.versus.empty())
      continue;
    const Setting setting(request, Use::sampling);
    if (setting.experiment->is_random() &&
        !setting.experiment->range_of(setting.statistics.at(0)).heavy_tailed)
      return request;
  }
  return {};
}

TEST(Estimator, CouplesAndPairsEveryModelAsTheReferenceDoes) {
  for (const Model& model : all_models()) {
    std::optional<Request> request = request_for(model);
    if (!request) continue;
    SCOPED_TRACE(model.name);
    request->versus = {*request->parameters.begin()};
    request->estimator = {{"stratify", "words"}};
    const Result result = run(*request);
    EXPECT_TRUE(tallies_of(result) ==
                tallies_of(run(on(*request, {.backend = BackendKind::reference}))));
    EXPECT_EQ(result.statistics.at(0).sampled.value().power_sums,
              result.statistics.at(1).sampled.value().power_sums);
  }
}

struct Covered {
  std::string words;
  std::string statistic;
  std::optional<double> truth;  // empty: the exact mean
  uint64_t samples = 256;
};

void PrintTo(const Covered& covered, std::ostream* out) { *out << covered.words; }

class Coverage : public testing::TestWithParam<Covered> {};

// A true share of 95% falls outside these bounds once in 10,000 seeds. Errors that are a fifth too
// small, or two fifths too large, cover 88% and 99.4%.
TEST_P(Coverage, IsThatOfA95PercentInterval) {
  constexpr uint64_t kIntervals = 1000;
  const auto& [words, name, truth, samples] = GetParam();
  const Job job(request_of(words, samples), Product::tallies, 0);
  const auto backend = make_cpu_backend(job.experiment().plan(job.demand(samples, 0)),
                                        job.work(samples), {.threads = 1});
  Result result = job.setting.blank_result();
  const StatisticResult& statistic = statistic_of(result, name);
  const double exact = truth ? *truth : statistic.exact.value().mean;
  Unwatched watcher;
  int covered = 0;
  for (uint64_t k = 0; k < kIntervals; ++k) {
    backend->start({k * samples, samples});
    Tally tally(job.layout);
    tally.add(job.layout, samples, backend->finish(watcher).value().cells);
    for (std::size_t c = 0; c < job.ranges.size(); ++c)
      result.statistics[c].sampled = summarise(tally, job.layout.columns[c], job.ranges[c]);
    job.setting.estimator->estimate(&tally.cells[job.layout.count_cell], result);
    covered += std::abs(statistic.sampled.value().mean.value() - exact) <=
               statistic.reduced.value().margin.value();
  }
  EXPECT_GE(covered, 922);
  EXPECT_LE(covered, 975);
}

// Known to 0.002, from an independent simulation.
constexpr double kMeanBins = 44.347;
const std::string kPacking = "bin-packing --n 100 --max-weight 0.8 --stats bins ";
const std::string kBiased = "record-biased --n 40 --theta 10 --stats inversions ";
const std::string kChain = "markov --example mixing --steps 12 ";

INSTANTIATE_TEST_SUITE_P(
    EveryEstimator, Coverage,
    testing::ValuesIn(std::vector<Covered>{
        {kPacking + "--control weight_sum=1", "bins", kMeanBins},
        {kPacking + "--conditional --control weight_sum --antithetic", "bins", kMeanBins},
        {kPacking + "--stratify words", "bins", kMeanBins},
        {kBiased + "--control records,descents,first", "inversions", {}, 16},
        {kBiased + "--antithetic", "inversions"},
        {kBiased + "--stratify words", "inversions"},
        {kBiased + "--stratify words --control records", "inversions"},
        {kBiased + "--stratify records --strata 8 --control descents", "inversions", {}, 400},
        {kBiased + "--versus theta=11", "inversions_difference"},
        {kBiased + "--versus theta=20 --antithetic --control records", "inversions_difference"},
        {"uniform --n 5 --stats inversions --stratify word:4", "inversions"},
        {kChain + "--stratify words", "occupancy"},
        {"markov --example mixing --steps 5 --start B --stats return_time --antithetic",
         "return_time"},
        {"besq --dimension 3 --start 1 --time 1 --stats value --antithetic", "value"}}));

}  // namespace
}  // namespace foata::test
