// The samplers, models and statistics beyond the main job.
#include <fmt/format.h>

#include <random>
#include <set>

#include "foata/core/error.hpp"
#include "foata/models/permutations/mallows.hpp"
#include "host/models/permutations/foata_map.hpp"
#include "host/reference/permutations/samplers.hpp"
#include "host/reference/permutations/statistics.hpp"
#include "tests/support/forced_stream.hpp"
#include "tests/support/permutation_law.hpp"

namespace foata::test {
namespace {

using reference::measure;
using reference::Permutation;
using reference::PermutationView;

Permutation restaurant_then_foata(reference::Choices choices) {
  return foata_map(reference::restaurant(choices));
}

// Steps to the next vector with choices[i] <= i; false after the last.
bool next_choices(std::vector<uint32_t>& choices) {
  for (uint32_t i = 0; i < choices.size(); ++i) {
    if (choices[i]++ < i) return true;
    choices[i] = 0;
  }
  return false;
}

// The fast samplers equal these on the same choices: see permutation_cases.cpp.
TEST(LinearSamplers, EachIsABijectionThatTurnsZerosIntoRecords) {
  for (const auto sampler : {restaurant_then_foata, reference::word, reference::diagram}) {
    for (uint32_t n = 1, factorial = 1; n <= 7; factorial *= ++n) {
      std::set<Permutation> images;
      std::vector<uint32_t> choices(n);
      do {
        const Permutation sigma = sampler(choices);
        ASSERT_EQ(foata_map(inverse_foata_map(sigma)), sigma);
        ASSERT_EQ(measure("records", sigma), std::ranges::count(choices, 0));
        images.insert(sigma);
      } while (next_choices(choices));
      EXPECT_EQ(images.size(), factorial);
    }
  }
}

TEST(LinearSamplers, GiveTheWorkedExamples) {
  const std::vector<uint32_t> choices{0, 1, 0, 2, 4, 0, 3, 1};
  EXPECT_EQ(reference::restaurant(choices), (Permutation{8, 4, 7, 5, 1, 6, 3, 2}));
  EXPECT_EQ(restaurant_then_foata(choices), (Permutation{6, 7, 3, 8, 2, 4, 5, 1}));
  EXPECT_EQ(reference::diagram(choices), (Permutation{5, 3, 7, 2, 1, 8, 6, 4}));
  EXPECT_EQ(foata_map(Permutation{2, 4, 3, 1, 9, 6, 8, 7, 5}),
            (Permutation{3, 4, 1, 2, 6, 8, 7, 9, 5}));
  EXPECT_THROW(foata_map(Permutation{1, 3, 3}), BadInput);
}

double fit_to(const std::string& words, uint32_t n, const char* statistic, double weight) {
  return fit_of_permutations(fmt::format("{} --n {}", words, n), n, [&](PermutationView sigma) {
    return std::pow(weight, static_cast<double>(measure(statistic, sigma)));
  });
}

TEST(PermutationModels, HaveTheEnumeratedLaws) {
  for (const uint32_t n : {3U, 6U}) {
    for (const char* sampler : {"restaurant", "word", "diagram"}) {
      EXPECT_GT(
          fit_to(std::string("record-biased --theta 1.7 --sampler ") + sampler, n, "records", 1.7),
          kFalseAlarm)
          << sampler;
    }
    EXPECT_GT(fit_to("ewens --theta 2", n, "cycles", 2), kFalseAlarm);
    EXPECT_GT(fit_to("uniform", n, "cycles", 1), kFalseAlarm);
    for (const double q : {0.5, 0.999999, 1.0, 1.3})
      EXPECT_GT(fit_to(fmt::format("mallows --q {}", q), n, "inversions", q), kFalseAlarm) << q;
  }
}

TEST(PermutationModels, ASlightlyWrongParameterFailsThatTest) {
  EXPECT_LT(fit_to("ewens --theta 2.06", 4, "cycles", 2), kFalseAlarm);
  EXPECT_LT(fit_to("mallows --q 0.51", 4, "inversions", 0.5), kFalseAlarm);
}

TEST(PermutationModels, HaveTheirExactMomentsAndProfiles) {
  for (const char* words :
       {"record-biased --theta 20", "record-biased --theta 3 --sampler word --predictor-bits 2",
        "ewens --theta 7", "mallows --q 0.96", "mallows --q 1.05 --predictor-bits 2", "uniform"}) {
    SCOPED_TRACE(words);
    const Result result =
        run(request_of(std::string(words) + " --n 61 --stats all --profiles", 30'000));
    expect_exact_moments(result);
    ASSERT_EQ(result.series.size(), 2);
    for (const Series& series : result.series) {
      for (std::size_t k = 0; k < series.exact.size(); ++k)
        EXPECT_NEAR(series.mean[k], series.exact[k], 5.5 * series.standard_error[k]);
    }
  }
}

constexpr std::array kQs{1e-300,      1e-9,        0.5,     0.99, 1 - 1e-7,
                         1 - 0x1p-53, 1 + 0x1p-52, 1.00001, 3.0,  1e300};

TEST(MallowsCode, IsExactOnBothSidesOfEveryBoundary) {
  std::mt19937_64 random(9);
  for (const double q : kQs) {
    const long double rate = std::abs(std::log(static_cast<long double>(q)));
    for (int trial = 0; trial < 400; ++trial) {
      const uint32_t step = 1 + (low(random() % 3'999'999'999) >> (random() % 32));
      const auto k = static_cast<uint32_t>(
          1 + random() % static_cast<uint64_t>(std::min<long double>(step, 1 + 30 / rate)));
      const long double boundary = std::expm1(-rate * k) / std::expm1(-rate * (step + 1));
      const auto nearest = static_cast<uint64_t>(std::min(boundary * 0x1p64L, 0x1p64L - 1));
      const MallowsCode code(step + 1, q);
      const auto geometric = [&](uint64_t fraction) {
        const uint32_t draw = code.exact(ForcedStream{high(fraction), low(fraction)}, step);
        return q > 1 ? draw : step - draw;
      };
      EXPECT_LT(geometric(nearest - 16), k) << q << ' ' << step;
      if (boundary < 1 - 0x1p-59L) {
        EXPECT_GE(geometric(nearest + 16), k) << q << ' ' << step;
      }

      const uint64_t distance = random() >> (36 + random() % 28);
      for (const uint64_t fraction :
           {nearest - distance, nearest + distance, uint64_t{0}, ~uint64_t{0}}) {
        expect_exact_block(code, {high(fraction), low(fraction)}, step);
      }
    }
  }
}

TEST(Reference, GivesTheWorkedExamples) {
  const Permutation sigma{5, 4, 6, 7, 3, 2, 8, 9, 1, 12, 10, 11};
  EXPECT_EQ(measure("insertion_comparisons", sigma), 27);
  EXPECT_EQ(measure("minmax_naive_misses", sigma, 1), 12);
  EXPECT_EQ(measure("minmax_naive_misses", sigma, 2), 13);
  EXPECT_EQ(measure("minmax_pairs_misses", sigma, 1), 11);
  EXPECT_EQ(measure("minmax_pairs_misses", sigma, 2), 9);
  EXPECT_EQ(measure("minmax_pairs_comparisons", sigma), 16);
  // Runs of lengths 2, 2, 2, 2, 2 and 2.
  EXPECT_EQ(measure("timsort_merge_cost", sigma), 4 + 4 + 8 + 4 + 12);
  EXPECT_EQ(measure("powersort_merge_cost", sigma), 4 + 6 + 4 + 6 + 12);
}

TEST(Reference, EqualsBruteForce) {
  std::mt19937 random(10);
  for (uint32_t n = 3; n < 13; ++n) {
    Permutation sigma(n);
    std::iota(sigma.begin(), sigma.end(), 1);
    std::shuffle(sigma.begin(), sigma.end(), random);
    std::map<std::string, uint64_t> expected;
    for (uint32_t subset = 1; subset < 1U << n; ++subset) {
      Permutation part;
      for (uint32_t i = 0; i < n; ++i) {
        if ((subset >> i & 1) != 0) part.push_back(sigma[i]);
      }
      if (std::ranges::is_sorted(part)) expected["lis"] = max(expected["lis"], part.size());
      if (std::ranges::is_sorted(part, std::greater()))
        expected["lds"] = max(expected["lds"], part.size());
      if (part.size() == 2) expected["inversions"] += part[0] > part[1];
      if (part.size() != 3) continue;
      std::string name = "pattern_";
      for (const uint32_t value : part)
        name += std::to_string(1 + (part[0] < value) + (part[1] < value) + (part[2] < value));
      ++expected[name];
    }
    for (const auto& [name, count] : expected)
      EXPECT_EQ(measure(name, sigma), count) << name << ' ' << n;
  }
}

TEST(PermutationModels, RandomRequestsAgreeWithTheReference) {
  std::mt19937_64 random(11);
  const std::array models{"record-biased --theta",
                          "record-biased --sampler restaurant --theta",
                          "record-biased --sampler word --theta",
                          "record-biased --sampler diagram --theta",
                          "ewens --theta",
                          "mallows --q"};
  const std::vector<StatisticInfo>& statistics = find_model("uniform").statistics;
  for (int trial = 0; trial < 300; ++trial) {
    const uint64_t n = 3 + random() % (uint64_t{2} << (random() % 12));
    const double parameter = std::exp(std::ldexp(static_cast<double>(random() % 2000) - 1000,
                                                 -static_cast<int>(6 + random() % 12)));
    std::string words =
        fmt::format("{} {} --n {} --predictor-bits {} --stats ",
                    models.at(random() % models.size()), parameter, n, 1 + random() % 2);
    for (uint64_t count = 1 + random() % 6; count > 0; --count)
      words += statistics[random() % statistics.size()].name + (count > 1 ? "," : "");
    expect_agreement({words, 1 + random() % 60, trial % 5 == 0},
                     {{.backend = BackendKind::cpu, .threads = 1}});
  }
}

TEST(PermutationModels, PatternDensitiesOfALongPermutationSumToOne) {
  const Result result =
      run(request_of("ewens --n 5e6 --theta 1 --stats "
                     "pattern_123,pattern_132,pattern_213,pattern_231,pattern_312,pattern_321",
                     1));
  double total = 0;
  for (const StatisticResult& pattern : result.statistics)
    total += pattern.sampled.value().mean.value();
  EXPECT_NEAR(total, 1, 1e-14);
  EXPECT_NEAR(result.statistics[0].sampled.value().mean.value(), 1.0 / 6, 0.001);
}

TEST(PermutationModels, BuildThePermutationOnlyIfAStatisticNeedsIt) {
  const auto stores_objects = [](const std::string& model, const ParameterTexts& texts,
                                 const std::vector<std::string>& statistics) {
    const Model& found = find_model(model);
    return found.prepare(Parameters(found.parameters, texts, Use::sampling))
               ->plan({.statistics = statistics})
               .object_words > 0;
  };
  EXPECT_FALSE(stores_objects("mallows", {{"n", "1e9"}, {"q", "0.5"}, {"grid", "8"}},
                              {"first", "peaks", "insertion_comparisons", "minmax_pairs_misses"}));
  EXPECT_FALSE(stores_objects("ewens", {{"n", "1e9"}, {"theta", "2"}}, {"cycles"}));
  EXPECT_TRUE(stores_objects("uniform", {{"n", "100"}}, {"lis"}));
}

}  // namespace
}  // namespace foata::test
