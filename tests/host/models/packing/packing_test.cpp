#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "host/cpu/isa.hpp"
#include "host/driver/exact.hpp"
#include "host/reference/packing/packing.hpp"
#include "host/verify/estimate.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

Result run_packing(const std::string& options, uint64_t samples) {
  return run(request_of("bin-packing " + options, samples));
}

double mean_of(const Result& result, std::string_view statistic) {
  return summary_of(result, statistic).mean.value();
}

double value_of(const std::string& options, const std::string& statistic) {
  return mean_of(run_packing(options + " --stats " + statistic, 1), statistic);
}

void expect_mean(const Result& result, std::string_view statistic, double mean, double error = 0) {
  const Summary& summary = summary_of(result, statistic);
  EXPECT_NEAR(summary.mean.value(), mean,
              kMostDeviations * std::hypot(summary.standard_error.value(), error))
      << statistic;
}

TEST(Packing, ExactFitsAreNotMissed) {
  EXPECT_EQ(value_of("--weights 0.56,0.34,0.10", "bins"), 1);
  EXPECT_EQ(value_of("--weights 0.56,0.34,0.10", "empty_space"), 0);
  EXPECT_EQ(value_of("--weights 1/6,5/6,1/3:3", "bins"), 2);
  EXPECT_EQ(value_of("--weights 4999999999,5000000001,1 --capacity 1e10", "bins"), 2);
  EXPECT_EQ(value_of("--weights 5000000000,5000000001 --capacity 1e10", "bins"), 2);
  for (const char* statistic : {"bins", "lower_bound", "large_bound", "upper_bound"}) {
    EXPECT_EQ(value_of("--weights 0.5,0.5", statistic), 1) << statistic;
  }
}

// Each optimal bin has one item of each size.
TEST(Packing, FirstFitWastesTwoThirdsOnItsClassicBadList) {
  const Result result = run_packing("--weights 0.143:60,0.334:60,0.501:60 --stats all", 1);
  const std::map<std::string, double> expected{
      {"bins", 100},       {"upper_bound", 60},     {"lower_bound", 60},      {"sum_bound", 59},
      {"large_bound", 60}, {"first_fit_bound", 59}, {"decreasing_bound", 49}, {"bounds_meet", 1}};
  for (const auto& [name, value] : expected) EXPECT_EQ(mean_of(result, name), value) << name;
}

// The totals are from an independent implementation.
TEST(Packing, GivesTheKnownCountsOnKnownWords) {
  struct Row {
    uint64_t heaviest, n, first_fit, decreasing;
  };
  for (const Row& row : {Row{2147483648, 1000, 538, 518},
                         {2147483648, 30000, 15297, 15029},
                         {1717986918, 30000, 12236, 11993}}) {
    std::vector<uint64_t> weights(row.n);
    uint64_t state = 1;
    for (uint64_t& weight : weights) {
      state = 6364136223846793005 * state + 1442695040888963407;
      weight = 1 + ((state >> 32) * row.heaviest >> 32);
    }
    const Result result =
        run_packing(fmt::format("--weights {} --capacity 2^31 --stats bins,upper_bound",
                                fmt::join(weights, ",")),
                    1);
    EXPECT_EQ(mean_of(result, "bins"), row.first_fit);
    EXPECT_EQ(mean_of(result, "upper_bound"), row.decreasing);
  }
}

// The exact means are over all 10^6 and 8^6 lists.
TEST(Packing, SmallListsHaveTheEnumeratedMeans) {
  const Result all = run_packing("--n 6 --capacity 10 --stats all --gaps 4", 200'000);
  expect_exact_moments(all);
  expect_mean(all, "bins", 4.026457);
  expect_mean(all, "conditional_bins", 4.026457);
  expect_mean(all, "opening_chance", mean_of(all, "last_opens"),
              summary_of(all, "last_opens").standard_error.value());
  const Series& weights = series_of(all, "weights");
  for (std::size_t k = 0; k < 4; ++k) {
    EXPECT_DOUBLE_EQ(weights.exact[k], k % 2 == 0 ? 1.8 : 1.2);
    EXPECT_NEAR(weights.mean[k], weights.exact[k], kMostDeviations * weights.standard_error[k]);
  }
  const std::string lighter = "--n 6 --capacity 10 --max-weight 8 --stats bins";
  expect_mean(run_packing(lighter, 200'000), "bins", 906331.0 / 262144);
  expect_mean(run_packing(lighter + " --algorithm first-fit-decreasing", 200'000), "bins",
              876445.0 / 262144);
}

TEST(Packing, LongListsHaveTheKnownEmptySpace) {
  const std::string options =
      "--n 1000 --max-weight 0.8 --stats empty_space,weight_sum,large_items";
  const Result result = run_packing(options, 4000);
  expect_exact_moments(result);
  expect_mean(result, "empty_space", 15.851, 0.046);
  expect_mean(run_packing(options + " --algorithm first-fit-decreasing", 4000), "empty_space",
              1.237, 0.0085);
}

TEST(Packing, LargeItemsHaveTheirExactLaw) {
  const Request request = request_of("bin-packing --n 20 --capacity 6 --stats large_items", 50'000);
  const DiscreteLaw law = exact(request, Laws::required).statistics[0].law.value();
  ASSERT_EQ(law.probabilities.size(), 21);
  EXPECT_NEAR(law.probabilities[0], 0x1p-20, 1e-18);
  const Result result = run(request);
  const Histogram& seen = summary_of(result, "large_items").histogram;
  std::vector<uint64_t> counts(21);
  std::ranges::copy(seen.counts, counts.begin() + static_cast<long>(seen.first));
  EXPECT_GT(goodness_of_fit(counts, law.probabilities), kFalseAlarm);
}

TEST(Packing, EveryOrderIsEquallyLikely) {
  const std::vector<uint32_t> words =
      sample_objects(request_of("bin-packing --weights 1,2,3,4 --capacity 4 --shuffle", 24'000))
          .words;
  std::map<std::array<double, 4>, uint64_t> orders;
  for (std::size_t at = 0; at < words.size(); at += 16) {
    std::array<double, 4> order{};
    std::memcpy(order.data(), &words[at], sizeof order);
    ++orders[order];
  }
  std::vector<uint64_t> counts;
  counts.reserve(orders.size());
  for (const auto& entry : orders) counts.push_back(entry.second);
  ASSERT_EQ(counts.size(), 24);
  EXPECT_GT(goodness_of_fit(counts, std::vector(24, 1.0 / 24)), kFalseAlarm);
}

// Some order makes First Fit optimal.
std::size_t optimum(std::vector<uint64_t> weights, uint64_t capacity) {
  std::ranges::sort(weights);
  std::size_t best = weights.size();
  do {
    best = std::min(best, reference::first_fit(weights, capacity).gaps.size());
  } while (std::ranges::next_permutation(weights).found);
  return best;
}

TEST(Packing, TheBracketHoldsTheOptimum) {
  const Request request = request_of(
      "bin-packing --n 7 --capacity 12 --max-weight 8 --stats lower_bound,upper_bound", 300);
  const auto rows = sample_values(request);
  uint64_t open_brackets = 0;
  for (uint64_t sample = 0; sample < rows.size(); ++sample) {
    const std::size_t best =
        optimum(reference::uniform_weights(stream_of(request.seed.value(), sample), 7, 8), 12);
    EXPECT_LE(rows[sample][0], best);
    EXPECT_GE(rows[sample][1], best);
    open_brackets += rows[sample][0] < rows[sample][1];
  }
  EXPECT_GT(open_brackets, 0);
}

TEST(Packing, AgreesWithTheScanOnRandomSettings) {
  std::vector<Execution> executions;
  for (const Isa isa : usable_isas())
    executions.push_back({.backend = BackendKind::cpu, .isa = isa});
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    const uint64_t n = 1 + random() % (2U << round % 12);
    const uint64_t capacity = 2 + random() % (1U << round % 31);
    expect_agreement(
        {fmt::format("bin-packing --n {} --capacity {} --max-weight {} --algorithm first-fit{}", n,
                     capacity, 1 + random() % capacity, round % 3 == 0 ? "-decreasing" : ""),
         2, true},
        executions);
  }
  for (uint64_t n = 2; n < 200; n += 1 + random() % 40) {
    expect_agreement(
        {fmt::format("bin-packing --n {} --max-weight {}/8 --stats empty_space,upper_bound", n,
                     1 + random() % 8),
         500},
        executions);
  }
  expect_agreement({"bin-packing --n 512 --stats bins,upper_bound", 100}, executions);
  // Past 4096 bins the tree has four levels, and past 65,536 steps a sample is paused.
  expect_agreement(
      {"bin-packing --n 70000 --max-weight 0.12 --gaps 9 --algorithm first-fit-decreasing", 1},
      executions);
}

TEST(Packing, ShortListsAgreeWithTheScanInEveryCellOfGaps) {
  std::vector<Execution> executions;
  for (const Isa isa : usable_isas())
    executions.push_back({.backend = BackendKind::cpu, .threads = 1, .isa = isa});
  std::mt19937 random(8);
  for (int round = 0; round < 33; ++round) {
    const uint64_t capacity = 1 + random() % (uint64_t{1} << round);
    const uint64_t cells = 1 + random() % (2U << round % 9);
    // Weights at the edges of cells, where a quotient that is 1 too low would show.
    std::vector<uint64_t> weights(1 + random() % 60);
    for (uint64_t& weight : weights)
      weight = min(capacity, capacity * (random() % cells) / cells + 1 + random() % 2);
    expect_agreement({fmt::format("bin-packing --weights {} --capacity {} --shuffle --gaps {} "
                                  "--stats bins,last_opens,empty_space,upper_bound",
                                  fmt::join(weights, ","), capacity, cells),
                      101},
                     executions);
  }
}

TEST(Packing, GapsAddUpToTheBinsAndTheEmptySpace) {
  const Result result = run_packing("--n 500 --capacity 50 --gaps 50", 100);
  double bins = 0;
  double empty_space = 0;
  for (const double count : series_of(result, "gaps").mean) {
    empty_space += mean_of(result, "bins") - (bins += count);
  }
  EXPECT_NEAR(bins, mean_of(result, "bins"), 1e-9);
  EXPECT_NEAR(empty_space / 50, mean_of(result, "empty_space"), 1e-9);
}

TEST(Packing, PublishedInstancesGiveTheirAnswers) {
  const char* folder = std::getenv("FOATA_TEST_DATA");
  if (folder == nullptr) GTEST_SKIP() << "FOATA_TEST_DATA is not set";
  const auto answers = [&](const char* file, const char* prefix, const std::string& options) {
    std::vector<double> values(20);
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = run_packing(fmt::format("--items {}/packing/{} --instance {}_{:02} {}", folder,
                                          file, prefix, k, options),
                              1)
                      .statistics[0]
                      .sampled.value()
                      .mean.value();
    }
    return fmt::to_string(fmt::join(values, " "));
  };
  const std::string decreasing = "--algorithm first-fit-decreasing";
  const std::string twenties = fmt::to_string(fmt::join(std::vector(20, 20), " "));
  EXPECT_EQ(answers("binpack1.txt", "u120", "--stats lower_bound"),
            "48 49 46 49 50 48 48 49 50 46 52 49 48 49 50 48 52 52 49 49");
  EXPECT_EQ(answers("binpack1.txt", "u120", "--stats bins"),
            "50 51 48 52 52 52 51 52 54 49 56 52 52 51 53 53 56 56 52 52");
  EXPECT_EQ(answers("binpack1.txt", "u120", decreasing),
            "49 49 47 50 50 49 49 50 51 47 52 50 49 49 50 49 52 53 50 50");
  EXPECT_EQ(answers("binpack5.txt", "t60", "--stats lower_bound"), twenties);
  EXPECT_EQ(answers("binpack5.txt", "t60", "--stats bins"), twenties);
  EXPECT_EQ(answers("binpack5.txt", "t60", decreasing),
            "23 23 23 23 24 23 23 23 23 23 23 24 23 23 23 23 24 24 23 23");
}

class PackingCommand : public ProgramTest {};

TEST_F(PackingCommand, AFixedListTakesOneSampleAndShowsItsBracket) {
  write("items.txt", "6\n10\n4\n4\n3\n3\n3\n3\n");
  const Json result = json_of("foata run bin-packing --items items.txt");
  EXPECT_EQ(result["samples"], 1);
  EXPECT_EQ(result["statistics"]["bins"]["mean"], 3);
  EXPECT_EQ(result["optimum"], Json({{"lower", 2}, {"upper", 3}}));
  EXPECT_EQ(json_of("foata exact bin-packing --items items.txt")["optimum"], result["optimum"]);
  EXPECT_EQ(
      json_of("foata run bin-packing --items items.txt --shuffle --samples 99 --seed 1")["optimum"],
      Json({{"lower", 2}, {"upper", 2}}));
  EXPECT_EQ(shell("foata sample bin-packing --items items.txt").out, "4 4 3 3 3 3 1 1 2 2 2 3\n");
}

TEST_F(PackingCommand, DrawsStepsAndTheMapOfGaps) {
  EXPECT_EQ(shell("foata sample bin-packing --weights 0.6,0.5,0.4 --plot steps.svg").code, 0);
  EXPECT_NE(read("steps.svg").find("item 3, of weight 0.4"), std::string::npos);
  EXPECT_EQ(shell("foata sweep bin-packing --n 200 --max-weight 0.6,0.7,1 --gaps 20 --samples 5 "
                  "--plot gaps.svg")
                .code,
            0);
  EXPECT_NE(read("gaps.svg").find("0.55 - u/2"), std::string::npos);
}

TEST_F(PackingCommand, RefusesOptionsThatDoNotGoTogether) {
  expect_refusal("foata run bin-packing", {"--n", "--items"});
  expect_refusal("foata run bin-packing --n 5 --weights 0.5", {"exactly one"});
  expect_refusal("foata run bin-packing --n 5 --max-weight 1.01", {"--max-weight", "1.01"});
  expect_refusal("foata run bin-packing --n 5 --capacity 10 --max-weight 0.8", {"whole"});
  expect_refusal("foata run bin-packing --n 5 --shuffle", {"--shuffle"});
  expect_refusal("foata run bin-packing --weights 0.5,1.01", {"--weights", "1.01"});
  expect_refusal("foata run bin-packing --weights 0.5 --stats opening_chance", {"uniform"});
}

}  // namespace
}  // namespace foata::test
