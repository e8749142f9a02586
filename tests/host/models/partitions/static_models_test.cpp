#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "foata/models/partitions/dirichlet.hpp"
#include "foata/models/partitions/excursions.hpp"
#include "foata/models/partitions/paintbox.hpp"
#include "foata/models/partitions/poisson_dirichlet.hpp"
#include "host/driver/exact.hpp"
#include "tests/host/theory/closeness.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/constant_fraction.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

StatisticResult exact_statistic(const std::string& words, const std::string& statistic) {
  return exact(request_of(words + " --stats " + statistic, 1), Laws::quick).statistics.front();
}

Moments exact_moments(const std::string& words, const std::string& statistic) {
  return exact_statistic(words, statistic).exact.value();
}

// Runs a sampler whose every random word is a half of `fraction`.
template <class S>
auto forced_values(const S& sampler, uint64_t fraction, uint32_t* object = nullptr,
                   uint32_t* workspace = nullptr) {
  const Context<ConstantFraction> context{
      .stream = {fraction, 0, 0}, .object = object, .workspace = workspace, .samples = 1};
  typename S::template State<ConstantFraction> state;
  sampler.advance(context, state, 0, sampler.steps());
  return sampler.finish(context, state);
}

class StaticCommand : public ProgramTest {
 protected:
  std::vector<std::vector<double>> rows_of(const std::string& options) const {
    std::vector<std::vector<double>> rows;
    std::istringstream lines(shell("foata sample " + options + " --seed 3").out);
    for (std::string line; std::getline(lines, line);) {
      std::istringstream entries(line);
      rows.emplace_back(std::istream_iterator<double>(entries), std::istream_iterator<double>());
    }
    return rows;
  }

  // Of the objects, each of which must be among those listed.
  double fit_of(const std::string& options, const std::map<std::string, double>& law) const {
    std::map<std::string, uint64_t> seen;
    std::istringstream lines(shell("foata sample " + options + " --seed 3 --samples 2e5").out);
    for (std::string line; std::getline(lines, line);) ++seen[line];
    std::vector<uint64_t> counts;
    std::vector<double> probabilities;
    for (const auto& [object, probability] : law) {
      counts.push_back(seen[object]);
      probabilities.push_back(probability);
    }
    return seen.size() == law.size() ? goodness_of_fit(counts, probabilities) : 0;
  }
};

TEST(StaticModels, SamplesHaveTheExactMoments) {
  for (const std::string words : {
           "dirichlet --k 7",
           "dirichlet --k 4 --alpha 0.5 --part 4",
           "dirichlet --weights 0.3,0,2,40,2 --part 3",
           "dirichlet --weights 0.05,0.1,0.02",
           "dirichlet --weights 1e4,1e4,9900",
           "multinomial --n 30 --weights 5,0,1,9,1 --part 3",
           "multinomial --n 1e15 --weights 1,2e-15,1 --part 2",
           "multinomial --n 40 --weights 0.2,3,0,1 --dirichlet",
           "multinomial --n 6 --k 9",
           "multinomial --n 23 --k 365 --part 365",
           "multinomial --n 9 --k 20 --alpha 0.2 --dirichlet",
           "multinomial --n 4 --weights 0,3,0,1,9,2,0,1,0 --part 4",
           "multinomial --n 3 --weights 0.1,0,0.5,2,1,0.2 --dirichlet",
           "paintbox --n 25 --intervals 0.4,0.05,0.3",
           "poisson-dirichlet --alpha 0.5 --theta -0.3",
           "poisson-dirichlet --alpha 0 --theta 5",
           "excursions --n 90",
           "excursions --n 90 --walk bridge",
       }) {
    SCOPED_TRACE(words);
    expect_exact_moments(run(request_of(words + " --stats all", 2e5)));
  }
}

TEST(StaticModels, SamplesOfManyPartsHaveTheExactMoments) {
  for (const std::string words :
       {"dirichlet --k 500 --alpha 2.5", "poisson-dirichlet --alpha 0.9 --theta 1",
        "poisson-dirichlet --alpha 0.2 --theta 200"}) {
    SCOPED_TRACE(words);
    expect_exact_moments(run(request_of(words + " --stats all", 5000)));
  }
}

TEST(StaticModels, SamplesTellASlightlyWrongDiscount) {
  const Result result = run(request_of("poisson-dirichlet --alpha 0.5 --theta 0", 5e5));
  const Summary& largest = result.statistics.front().sampled.value();
  const double wrong = exact_moments("poisson-dirichlet --alpha 0.505 --theta 0", "largest").mean;
  EXPECT_GT(largest.mean.value() - wrong, kMostDeviations * largest.standard_error.value());
}

TEST(Dirichlet, RankedSharesOfTheSimplexAreSumsOfExponentials) {
  for (const int parts : {3, 5, 100'000}) {
    const std::string simplex = "dirichlet --k " + std::to_string(parts);
    const double k = parts;
    for (const auto& [statistic, rank] : std::map<std::string, int>{
             {"largest", 1}, {"second", 2}, {"third", 3}, {"smallest", parts}}) {
      double mean = 0;
      double variance = 0;
      for (int j = parts; j >= rank; --j) {
        mean += 1.0 / j;
        variance += 1.0 / j / j;
      }
      const Moments expected{mean / k, (variance - mean * mean / k) / (k * (k + 1))};
      EXPECT_TRUE(is_close(exact_moments(simplex, statistic), expected, 1e-10)) << statistic << k;
    }
  }
}

TEST(PoissonDirichlet, LargestPartHasItsKnownMeans) {
  const auto mean = [](const std::string& parameters, const std::string& statistic = "largest") {
    return exact_moments("poisson-dirichlet " + parameters, statistic).mean;
  };
  EXPECT_NEAR(mean("--alpha 0.5 --theta 0"), 0.62650759877, 1e-11);
  EXPECT_NEAR(mean("--alpha 0.5 --theta 0.5"), 0.48349834715, 1e-11);
  EXPECT_NEAR(mean("--alpha 0.3 --theta 1.7"), 0.40913403142, 1e-11);
  EXPECT_NEAR(mean("--alpha 0 --theta 1"), 0.62432998854, 1e-11);
  EXPECT_NEAR(mean("--alpha 1e-9 --theta 1"), 0.62432998854, 1e-8);
  // The second and third longest cycles of a permutation.
  EXPECT_NEAR(mean("--alpha 0 --theta 1", "second"), 0.2095808743, 1e-10);
  EXPECT_NEAR(mean("--alpha 0 --theta 1", "third"), 0.0883160989, 1e-10);
}

TEST(PoissonDirichlet, OtherStatisticsChangeNoValue) {
  const std::string law =
      "poisson-dirichlet --alpha 0.6 --theta 1 --stats largest,pair_share,sticks";
  const auto alone = sample_values(request_of(law, 3000));
  auto with_third = sample_values(request_of(law + ",third", 3000));
  for (auto& row : with_third) row.pop_back();
  EXPECT_EQ(alone, with_third);
}

TEST(Multinomial, CountsHaveTheirExactLaws) {
  const auto chance_of_two = [](const std::string& options) {
    return probability_of(exact_statistic("multinomial --n 3 " + options, "count").law.value(), 2);
  };
  EXPECT_TRUE(is_close(chance_of_two("--weights 2,3,5"), 3 * 0.2 * 0.2 * 0.8));
  EXPECT_TRUE(is_close(chance_of_two("--k 2 --dirichlet"), 0.25));
  EXPECT_TRUE(is_close(chance_of_two("--k 2 --alpha 0.5 --dirichlet"), 3. / 16));
  EXPECT_EQ(chance_of_two("--weights 1,0 --dirichlet"), 0);
  EXPECT_TRUE(is_close(exact_moments("multinomial --n 1e15 --weights 1,1e-30", "count"),
                       {1e15, 1e-15}, 1e-12));
  EXPECT_NEAR(exact_moments("paintbox --n 10 --intervals 0.4,0.3,0.1", "blocks").mean, 4.6170274174,
              1e-10);
}

TEST(Excursions, TrailingWordDecidesABridgeStepInDoubt) {
  // After a step up, two of the five steps left go up, and 2/5 is 0.666... in hexadecimal.
  const Excursions bridge{.n = 3, .is_bridge = true};
  EXPECT_GT(forced_values(bridge, 0x66666666'66666666)[3], 1);
  EXPECT_EQ(forced_values(bridge, 0x66666666'66666667)[3], 1);
}

TEST(StaticModels, ExtremeWordsGiveValidSamples) {
  for (const uint64_t fraction : {uint64_t{0}, ~uint64_t{0}}) {
    const auto is_share = [](uint64_t bits) { return bits <= bits_of(1.0); };
    for (const auto& [weight, method] : {std::pair(1.0, GammaMethod::exponentials),
                                         {0.5, GammaMethod::squares},
                                         {0.1, GammaMethod::plain},
                                         {1e-300, GammaMethod::rescaled}}) {
      const Dirichlet<Shape::lanes> shares{{4, true, weight}, method, 0, true};
      EXPECT_TRUE(std::ranges::all_of(forced_values(shares, fraction), is_share)) << weight;
    }
    EXPECT_TRUE(is_share(forced_values(PoissonDirichlet{{0, 1}, 3}, fraction)[2]));

    const auto counts = forced_values(Multinomial{{1000, {5, true, 1}, true}, 5}, fraction);
    EXPECT_LE(counts[1], 1000);
    EXPECT_EQ(counts[7], 0);
    std::array<uint32_t, 6> blocks{};
    std::array<uint32_t, 3> workspace{};
    forced_values(PaintboxPartition{{6}, {6, {2, true, 0.4, 0.2}}}, fraction, blocks.data(),
                  workspace.data());
    EXPECT_EQ(blocks[0], 1);
    EXPECT_LE(std::ranges::max(blocks), 6);
    for (const bool is_bridge : {false, true}) {
      EXPECT_EQ(forced_values(Excursions{100, is_bridge}, fraction)[1], 100);
    }
  }
}

TEST_F(StaticCommand, TinyWeightsGiveSharesThatSumToOne) {
  const std::string tiny = "dirichlet --weights 1e-4,1e-4,1e-4,1e-4";
  const auto rows = rows_of(tiny + " --samples 5000");
  ASSERT_EQ(rows.size(), 5000);
  for (const auto& shares : rows) {
    ASSERT_EQ(shares.size(), 4);
    ASSERT_NEAR(std::accumulate(shares.begin(), shares.end(), 0.0), 1, 1e-15);
  }
  const Result result = run(request_of(tiny + " --stats share,largest", 1e6));
  EXPECT_TRUE(is_close(result.statistics[0].exact.value(), {0.25, 0.187425}, 1e-6));
  expect_exact_moments(result);
}

TEST_F(StaticCommand, PaintboxPartitionsAreExchangeable) {
  const auto law = [](double p, double q) {
    const double all = p * p * p + q * q * q;
    const double two = p * p + q * q - all;
    return std::map<std::string, double>{{"1 1 1", all},
                                         {"1 1 2", two},
                                         {"1 2 1", two},
                                         {"1 2 2", two},
                                         {"1 2 3", 1 - all - 3 * two}};
  };
  EXPECT_GT(fit_of("paintbox --n 3 --intervals 0.5,0.2", law(0.5, 0.2)), kFalseAlarm);
  EXPECT_LT(fit_of("paintbox --n 3 --intervals 0.51,0.2", law(0.5, 0.2)), kFalseAlarm);
}

TEST_F(StaticCommand, ExcursionsHaveTheLawOfAllListedWalks) {
  const auto law = [](const std::array<double, 8>& walks) {
    const std::array names{"1 1 1 1", "1 1 2", "1 2 1", "1 3", "2 1 1", "2 2", "3 1", "4"};
    const double all = std::accumulate(walks.begin(), walks.end(), 0.0);
    std::map<std::string, double> probabilities;
    for (std::size_t k = 0; k < names.size(); ++k) probabilities[names.at(k)] = walks.at(k) / all;
    return probabilities;
  };
  EXPECT_GT(fit_of("excursions --n 4", law({16, 16, 8, 24, 8, 8, 8, 40})), kFalseAlarm);
  EXPECT_LT(fit_of("excursions --n 4", law({16, 16, 8, 23, 8, 8, 9, 40})), kFalseAlarm);
  EXPECT_GT(fit_of("excursions --n 4 --walk bridge", law({16, 8, 8, 8, 8, 4, 8, 10})), kFalseAlarm);
}

TEST_F(StaticCommand, ObjectsHaveTheStatisticsOfTheirSamples) {
  const std::string sticks = "poisson-dirichlet --alpha 0.7 --theta 2 --samples 50";
  EXPECT_EQ(shell("foata sample " + sticks + " --seed 3 --parts 60 | cut -d' ' -f1-3").out,
            shell("foata sample " + sticks + " --seed 3 --stats largest,second,third").out);
  const std::string paintbox = "paintbox --n 40 --intervals 0.3,0.1,0.5 --samples 50";
  const auto partitions = rows_of(paintbox);
  const auto blocks = rows_of(paintbox + " --stats blocks");
  ASSERT_EQ(partitions.size(), 50);
  for (std::size_t k = 0; k < partitions.size(); ++k) {
    EXPECT_EQ(std::ranges::max(partitions[k]), blocks.at(k).at(0));
  }
}

TEST_F(StaticCommand, TenTenthsLeaveNoDust) {
  const Json json = json_of(
      "foata run paintbox --n 1e9 --intervals .1,.1,.1,.1,.1,.1,.1,.1,.1,.1 --stats dust --samples "
      "9");
  EXPECT_EQ(json["statistics"]["dust"]["max"], 0);
  EXPECT_EQ(json["statistics"]["dust"]["exact"]["mean"], 0);
}

TEST_F(StaticCommand, RefusesBadInput) {
  expect_refusal("foata run dirichlet", {"--weights", "--k"});
  expect_refusal("foata run dirichlet --weights 1,2 --k 2", {"--weights", "--k"});
  expect_refusal("foata run dirichlet --weights 1,2 --alpha 2", {"--alpha", "--k"});
  expect_refusal("foata run dirichlet --weights 1,-2", {"--weights", "'-2'"});
  expect_refusal("foata run dirichlet --weights 0,0", {"--weights", "all be 0"});
  expect_refusal("foata run dirichlet --weights 1,1e-305", {"--weights", "1e-300"});
  expect_refusal("foata run dirichlet --k 2 --part 3", {"--part", "1 to 2"});
  expect_refusal("foata run dirichlet --k 2 --stats third", {"third", "3 parts"});
  expect_refusal("foata run multinomial --n 5 --k 2 --alpha 2", {"--alpha", "--dirichlet"});
  expect_refusal("foata run multinomial --n 1 --k 2 --stats pair_share", {"2 points"});
  expect_refusal("foata run paintbox --n 5 --intervals 0.5,0.50001", {"--intervals", "1.00001"});
  expect_refusal("foata run poisson-dirichlet --alpha 0.5 --theta -0.5", {"--theta", "-0.5"});
  expect_refusal("foata run poisson-dirichlet --alpha 0 --theta 1 --parts 3",
                 {"--parts", "sample"});
  expect_refusal("foata run poisson-dirichlet --alpha 0.5 --theta 1e12", {"sticks", "--theta"});
}

}  // namespace
}  // namespace foata::test
