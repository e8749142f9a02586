#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <random>

#include "foata/models/partitions/crp.hpp"
#include "foata/models/partitions/reseating.hpp"
#include "host/io/partition_text.hpp"
#include "host/plot/partition_panels.hpp"
#include "host/theory/partitions/restaurant.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Sizes = std::vector<uint32_t>;

std::map<Sizes, uint64_t> counts_of(const std::string& words, uint64_t samples) {
  const Objects objects = sample_objects(request_of(words, samples));
  std::map<Sizes, uint64_t> counts;
  for (uint64_t k = 0; k < samples; ++k) {
    const auto used =
        used_words(std::span(objects.words).subspan(k * objects.words_each, objects.words_each));
    ++counts[{used.begin(), used.end()}];
  }
  return counts;
}

double fit_of_rows(const std::map<Sizes, uint64_t>& counted, const RestaurantLaw& law) {
  std::vector<uint64_t> counts;
  std::vector<double> probabilities;
  for (const auto& [sizes, count] : counted) {
    counts.push_back(count);
    probabilities.push_back(law.probability(sizes));
  }
  EXPECT_NEAR(std::reduce(probabilities.begin(), probabilities.end()), 1, 1e-12);
  return goodness_of_fit(counts, probabilities);
}

double exact_mean(const std::string& words) {
  return run(request_of(words, 1)).statistics.front().exact.value().mean;
}

TEST(Restaurants, RowsHaveTheOrderedLawAndNoNeighbouringOne) {
  for (const std::string model :
       {"crp --n 5 --ordered", "reseating --n 5", "reseating --start 1,4 --steps 100",
        "reseating --start 1,4 --steps 100 --sampler steps"}) {
    const auto counts = counts_of(model + " --alpha 0.3 --theta 1.7", 60'000);
    EXPECT_GT(fit_of_rows(counts, {0.3, 1.7}), kFalseAlarm) << model;
    EXPECT_LT(fit_of_rows(counts, {0.33, 1.7}), kFalseAlarm) << model;
  }
}

TEST(Restaurants, CustomersAreExchangeableAtANegativeTheta) {
  const auto counted = counts_of("crp --n 3 --alpha 0.6 --theta -0.4 --customers", 40'000);
  std::vector<uint64_t> counts;
  for (const Sizes& tables : {Sizes{1, 1, 1}, {1, 1, 2}, {1, 2, 1}, {1, 2, 2}, {1, 2, 3}}) {
    counts.push_back(counted.at(tables));
  }
  const std::vector law{7 / 12.0, 1 / 12.0, 1 / 12.0, 1 / 12.0, 2 / 12.0};
  EXPECT_GT(goodness_of_fit(counts, law), kFalseAlarm);
}

TEST(Restaurants, TheFirstCustomerOpensATableAtThetaZero) {
  const Result result = run(request_of("crp --n 100 --alpha 0.5 --theta 0", 200'000));
  EXPECT_NEAR(result.statistics[0].exact.value().mean, 11.269696, 5e-7);
  expect_exact_moments(result);
  EXPECT_THAT(counts_of("crp --n 1 --alpha 0.5 --theta 0", 9), ElementsAre(std::pair(Sizes{1}, 9)));
}

TEST(Restaurants, ExtremeFractionsChooseSomeoneWhoIsThere) {
  for (const uint64_t bits : {uint64_t{0}, ~uint64_t{0}}) {
    for (const double theta : {-0.4, 0.0, 1e-300, 1e12}) {
      const double seat = Crp{.alpha = 0.5}.draw_seat(7U, fraction_of(bits), theta);
      EXPECT_TRUE((seat >= 0 && seat <= 7) || seat == Crp::kNeverOpens + 7);
      const auto [customer, neighbour, size] =
          ReseatingChain{{0.5, std::max(theta, 0.0), 7}}.draw(fraction_of(bits));
      EXPECT_TRUE(customer >= 1 && customer <= 7 && neighbour <= 7 && neighbour != customer);
      EXPECT_TRUE(theta > 0 || neighbour > 0);
    }
  }
}

TEST(Trees, EveryExactMomentMatchesTheSamples) {
  for (const std::string words :
       {"crp --n 250 --alpha 0.3 --theta 0.2 --ordered", "crp --n 2000 --alpha 0.5 --theta -0.3",
        "crp --n 1e6 --alpha 0 --theta 2",
        "reseating --start 2,7,1 --alpha 0.3 --theta 1.7 --steps 9",
        "reseating --n 3 --start singletons --alpha 0.2 --theta 0 --steps 2",
        "poissonized-crp --start 2,1,4 --alpha 0.3 --theta 1.7 --time 3",
        "poissonized-crp --n 6 --alpha 0 --theta 0.5 --time 3",
        "poissonized-crp --n 6 --alpha 0.5 --theta 0 --clock tau --time 0.2",
        "poissonized-crp --start 60 --alpha 0.3 --theta 3 --clock tau --time 0.03", "aldous --n 40",
        "aldous --n 6 --start comb --steps 2", "poissonized-tree --n 7 --time 3",
        "poissonized-tree --n 8 --clock tau --time 0.2",
        "poissonized-tree --n 70 --start comb --clock tau --time 0.02"}) {
    SCOPED_TRACE(words);
    expect_exact_moments(run(request_of(words + " --stats all", 30'000)));
  }
}

TEST(Trees, ExactMeansMatchThoseOfTheFullTransitionMatrices) {
  const std::string row = " --alpha 0.3 --theta 1.7 --start one-table --stats ";
  EXPECT_NEAR(exact_mean("reseating --n 20 --steps 100" + row + "pair_share"), 0.45854138587,
              1e-10);
  EXPECT_NEAR(exact_mean("reseating --n 20 --steps 100" + row + "skew"), -0.20242514086, 1e-10);
  EXPECT_NEAR(exact_mean("poissonized-crp --n 10 --time 5" + row + "pairs"), 189.75 / 2, 1e-10);
  EXPECT_NEAR(exact_mean("aldous --n 6 --start comb --steps 2 --stats quartets"), 0.1207133059,
              1e-10);
  EXPECT_NEAR(exact_mean("poissonized-tree --n 10 --time 5"), 6.2558199075, 1e-9);
}

TEST(Trees, RandomRequestsAgreeWithTheReference) {
  std::mt19937 random(6);
  const auto up_to = [&](uint32_t most) { return std::to_string(2 + random() % (most - 1)); };
  for (int round = 0; round < 8; ++round) {
    const std::string law = " --alpha 1/" + up_to(9) + " --theta (" + up_to(6) + "-2)/3";
    for (const std::string& words :
         {"crp --ordered --n " + up_to(3000) + law, "aldous --steps 131 --n " + up_to(90),
          "reseating --steps 131 --n " + up_to(90) + law,
          "poissonized-tree --time 2 --n " + up_to(30),
          "poissonized-crp --time 3 --n " + up_to(30) + law}) {
      expect_agreement({words, 50, true}, {{.backend = BackendKind::cpu, .threads = 1}});
      expect_agreement({words, 50}, {{.backend = BackendKind::cpu, .threads = 1}});
    }
  }
}

// About one step in 550 needs its trailing word here, and a single wrong move would show.
TEST(Trees, StepsThatTheLeadingWordLeavesInDoubtAgreeWithTheReference) {
  for (const std::string words :
       {"aldous --n 2000 --steps 4000", "up-down --n 2800 --k 2800 --steps 5000"}) {
    expect_agreement({words, 4, true}, {{.backend = BackendKind::cpu, .threads = 1}});
  }
}

TEST(Trees, MoreRoomTakesTheSameTrajectoriesFurther) {
  const std::string words = "poissonized-crp --n 10 --alpha 0.5 --theta 0 --time 5 --stats pairs";
  const auto cramped = sample_values(request_of(words + " --capacity 16", 300));
  const auto roomy = sample_values(request_of(words, 300));
  uint64_t cut = 0;
  for (std::size_t k = 0; k < roomy.size(); ++k) {
    cut += cramped[k][0] == kUnfinished;
    EXPECT_NE(roomy[k][0], kUnfinished);
    EXPECT_THAT(cramped[k][0], testing::AnyOf(kUnfinished, roomy[k][0]));
  }
  EXPECT_THAT(run(request_of(words + " --capacity 16", 300)).notes,
              testing::Contains(testing::StartsWith(std::to_string(cut) + " of the trajectories")));
}

TEST(Trees, NewickIsTheSameForEqualTrees) {
  EXPECT_EQ(newick_text(Sizes{5, 4, 4, 5, 5}), "(1,(2,3));");
  EXPECT_EQ(newick_text(Sizes{4, 5, 5, 4, 4, 0, 0}), "(1,(2,3));");
  EXPECT_EQ(newick_text(Sizes{1, 0, 0}), "1;");
  EXPECT_EQ(newick_text(Sizes{0, 0, 0}), ";");
  EXPECT_EQ(newick_text(Sizes(3, ~0U)), "NA");
}

TEST(Trees, BandsFollowTablesByTheirNumbers) {
  const Sizes rows{1, 3, 2, 1, 5, 2, 1, 2};
  const plot::Panel panel = plot::bands_panel(rows, std::vector{0.0, 1.0}, "time", true);
  ASSERT_EQ(panel.traces.size(), 3);
  EXPECT_THAT(panel.traces[0].x, ElementsAre(0, 0.5, 0.5, 1));
  EXPECT_THAT(panel.traces[0].y, ElementsAre(0.375, 0.375, 0.75, 0.75));
  EXPECT_THAT(panel.traces[1].error, ElementsAre(0.25, 0.25));
}

using TreeCommands = ProgramTest;

TEST_F(TreeCommands, WriteAndDrawTheirObjects) {
  EXPECT_EQ(shell("foata sample aldous --n 4 --start comb --seed 1").out, "(((1,2),3),4);\n");
  EXPECT_EQ(shell("foata sample aldous --n 3e5 --start comb --seed 1 | tail -c 9").out,
            "300000);\n");
  const std::string row = "foata sample reseating --alpha 0.5 --theta 0 --seed 1 --start 3,1,2";
  EXPECT_EQ(shell(row).out, "3 1 2\n");
  EXPECT_THAT(shell(row + " --steps 9 --path 3").out, testing::StartsWith("1:3 2:1 3:2\t"));
  EXPECT_EQ(shell(row + " --steps 9 --path 3 --plot bands.svg && foata sample poissonized-tree "
                        "--n 3 --time 2 --samples 4 --seed 1 --plot trees.svg")
                .code,
            0);
  EXPECT_THAT(read("trees.svg"), HasSubstr("empty"));
}

TEST_F(TreeCommands, RefuseParametersThatDoNotGoTogether) {
  const std::string law = " --alpha 0.5 --theta 0";
  expect_refusal("foata run crp --n 5 --alpha 0.5 --theta -0.2 --ordered", {"--theta", "row"});
  expect_refusal("foata run crp --n 5 --stats leftmost" + law, {"--ordered"});
  expect_refusal("foata run crp --n 5 --customers" + law, {"--customers", "sample"});
  expect_refusal("foata run reseating --start 3,x" + law, {"--start", "3,x"});
  expect_refusal("foata run reseating --start 3,0" + law, {"--start"});
  expect_refusal("foata run reseating --n 5 --start 3,1" + law, {"--n", "4"});
  expect_refusal("foata run reseating" + law, {"--n"});
  expect_refusal("foata run aldous --n 1", {"--n"});
  expect_refusal("foata run poissonized-tree --n 9 --time 1 --capacity 9", {"--capacity", "10"});
}

}  // namespace
}  // namespace foata::test
