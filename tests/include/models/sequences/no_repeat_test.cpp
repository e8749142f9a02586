#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "host/models/sequences/emitter.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/constant_fraction.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using sequences::Counts;
using testing::HasSubstr;
using Word = std::vector<uint32_t>;

// By rising lexicographic order.
std::vector<Word> valid_words(const Counts& counts) {
  Word word;
  for (uint32_t k = 0; k < counts.size(); ++k) word.insert(word.end(), counts[k], k + 1);
  std::vector<Word> words;
  do {
    if (std::ranges::adjacent_find(word) == word.end()) words.push_back(word);
  } while (std::ranges::next_permutation(word).found);
  return words;
}

// The p-value of the samples against weights of the given words. Any other word gives 0.
double fit(const std::string& options, const std::vector<Word>& words, std::vector<double> weights,
           uint64_t samples = 40'000) {
  const auto key = [](std::span<const uint32_t> word) {
    return std::string_view(reinterpret_cast<const char*>(word.data()), word.size_bytes());
  };
  const Objects objects = sample_objects(request_of("no-repeat " + options, samples));
  std::unordered_map<std::string_view, uint64_t> seen;
  for (uint64_t s = 0; s < samples; ++s) ++seen[key(objects[s])];
  std::vector<uint64_t> counts;
  counts.reserve(words.size());
  for (const Word& word : words) counts.push_back(seen[key(word)]);
  const double total = std::reduce(weights.begin(), weights.end());
  for (double& weight : weights) weight /= total;
  return seen.size() > words.size() ? 0 : goodness_of_fit(counts, weights);
}

// On 1,2,2, from an independent recursion in rational numbers.
const std::map<std::string, std::vector<double>> kWeights{
    {"fixed", {27, 27, 18, 12, 12, 16, 32, 18, 12, 12, 16, 32}},
    {"remaining", {9, 9, 8, 6, 6, 6, 6, 8, 6, 6, 6, 6}},
    {"remaining-guarded", {3, 3, 4, 2, 2, 2, 2, 4, 2, 2, 2, 2}},
    {"fixed-matrix", {16, 16, 8, 6, 6, 9, 27, 8, 6, 6, 9, 27}},
    {"recomputed-matrix", {1, 1, 0, 1, 1, 1, 1, 0, 1, 1, 1, 1}},
    {"damped-matrix", {27, 27, 28, 20, 20, 20, 20, 28, 20, 20, 20, 20}},
    {"end-state-matrix", {5, 5, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4}},
    {"uniform", {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {"reinsert", {4, 4, 5, 6, 6, 5, 4, 5, 6, 6, 5, 4}},
    {"flat", {2, 2, 2, 1, 1, 2, 2, 2, 1, 1, 2, 2}},
    {"ring", {1, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1}}};

TEST(NoRepeat, EveryMethodHasItsLaw) {
  for (const auto& [method, weights] : kWeights) {
    EXPECT_GT(fit("--counts 1,2,2 --method " + method, valid_words({1, 2, 2}), weights),
              kFalseAlarm)
        << method;
  }
}

TEST(NoRepeat, ASlightlyWrongSamplerFails) {
  EXPECT_LT(fit("--counts 1,2,2 --method damped-matrix --damping 1.3", valid_words({1, 2, 2}),
                kWeights.at("damped-matrix"), 100'000),
            kFalseAlarm);
}

TEST(NoRepeat, UniformAndRingMatchEnumeration) {
  std::vector<Word> words = valid_words({1, 2, 2, 3});
  EXPECT_GT(fit("--counts 1,2,2,3", words, std::vector(words.size(), 1.0)), kFalseAlarm);
  std::erase_if(words, [](const Word& word) { return word.front() == word.back(); });
  EXPECT_GT(fit("--counts 1,2,2,3 --method ring", words, std::vector(words.size(), 1.0)),
            kFalseAlarm);
}

// These counts are past the table walk. Kind 1 parts two alternating words.
TEST(NoRepeat, InsertionOnALineMatchesEnumeration) {
  std::vector<Word> words;
  for (uint32_t place = 0; place <= 400; ++place) {
    for (const uint32_t starts : {0U, 1U, 2U, 3U}) {
      Word word;
      for (uint32_t k = 0; k < 400; ++k) word.push_back(2 + (k + (starts >> (k >= place))) % 2);
      word.insert(word.begin() + place, 1);
      if (std::ranges::count(word, 2) == 200) words.push_back(word);
    }
  }
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  EXPECT_GT(fit("--counts 1,200,200", words, std::vector(words.size(), 1.0)), kFalseAlarm);
}

TEST(NoRepeat, SimulationMatchesTheExactAnalysis) {
  for (const std::string options : {"5,7,3,4,6,2", "2,3,4,5 --method fixed-matrix",
                                    "2,3,4,5 --method ring", "3,3,3 --method reinsert"}) {
    const Result result = run(request_of("no-repeat --counts " + options, 100'000));
    expect_exact_moments(result);
    ASSERT_EQ(result.series.back().name, "pairs");
    for (const Series& series : result.series) {
      for (std::size_t k = 0; k < series.mean.size(); ++k) {
        EXPECT_NEAR(series.mean[k], series.exact.at(k), 5.8 * series.standard_error[k])
            << options << ' ' << series.name << ' ' << k;
      }
    }
  }
}

TEST(NoRepeat, ExtremeRandomWordsGiveValidSequences) {
  for (const auto& entry : kWeights) {
    for (const char* counts : {"6,12,12", "1,1,3,4", "1,200,200"}) {
      const ParameterTexts given{{"counts", counts}, {"method", entry.first}};
      const sequences::Setup setup(
          Parameters(sequences::no_repeat_parameters(), given, Use::sampling));
      const sequences::Drawing drawing(setup.design);
      for (const uint64_t fraction : {uint64_t{0}, ~uint64_t{0}}) {
        Word word(setup.design.items());
        Counts seen(setup.design.kinds());
        Counts workspace = seen;
        const Context<ConstantFraction> context{
            {fraction, 0, 0}, word.data(), workspace.data(), drawing.tables.data()};
        std::visit(
            [&]<class S>(const S& sampler) {
              typename S::template State<ConstantFraction> state;
              sampler.advance(context, state, 0, sampler.steps());
              sampler.finish(context, state);
            },
            drawing.sampler);
        for (const uint32_t kind : word) ++seen.at(kind - 1);
        EXPECT_EQ(seen, setup.design.counts) << entry.first << ' ' << counts;
        EXPECT_EQ(std::ranges::adjacent_find(word), word.end()) << entry.first << ' ' << counts;
      }
    }
  }
}

TEST(NoRepeat, TheWalkSettlesATieWithTheTrailingBits) {
  constexpr uint32_t kSample = 21;
  for (const Isa isa : usable_isas()) {
    for (const uint32_t above : {0U, 1U}) {
      const uint64_t bound = (fractions(stream_of(7, kSample), 0)[0] >> 1) + above;
      const std::array tables{0U, 0U, high(bound), low(bound)};
      const sequences::TableWalk walk{.n = 1, .kinds = 2, .full_counts = 2};
      Word words(kChunkGranule);
      Plan plan;
      plan.add(walk, 1).on_cpu.at(static_cast<std::size_t>(isa))(&walk, 1,
                                                                 {.seed = 7,
                                                                  .samples = kChunkGranule,
                                                                  .objects = words.data(),
                                                                  .object_words = 1,
                                                                  .tables = tables.data()});
      EXPECT_EQ(words[kSample], 2 - above) << name_of(isa);
    }
  }
}

class NoRepeatProgram : public ProgramTest {};

TEST(NoRepeat, TheEmitterStopsAfterEachSequence) {
  std::map<std::string_view, int> counts;
  const auto present = [&](std::string_view label) { ++counts[label]; };
  foata::SequenceEmitter emitter({{"counts", "A=6,B=12,C=12"}, {"method", "flat"}}, /*seed=*/7);
  while (const auto label = emitter.next()) present(*label);
  EXPECT_EQ(counts, (std::map<std::string_view, int>{{"A", 6}, {"B", 12}, {"C", 12}}));
}

TEST_F(NoRepeatProgram, TheEmitterGivesTheItemsOfSample) {
  for (const std::string method : {"uniform", "ring", "fixed"}) {
    SequenceEmitter emitter({{"counts", "rød=6, 青=12, blank=0, C=12"}, {"method", method}}, 7, 2);
    std::string text;
    for (int line = 0; line < 3; ++line, text.back() = '\n') {
      while (const auto label = emitter.next()) text += std::string(*label) + ' ';
    }
    const Outcome outcome = shell(
        "foata sample no-repeat --counts rød=6,青=12,C=12 --seed 7 --first-sample 2 --samples 3 "
        "--method " +
        method);
    EXPECT_EQ(outcome.out, text);
    EXPECT_EQ(outcome.err.find("biased") != std::string::npos, method == "fixed");
  }
}

TEST_F(NoRepeatProgram, KeepsLabelsAndNumbers) {
  EXPECT_EQ(shell("foata sample no-repeat --counts '=1+1=2,red dot=1' --format csv").out,
            "item1,item2,item3\n'=1+1,red dot,'=1+1\n");
  EXPECT_EQ(shell("foata sample no-repeat --counts 1,0,2").out, "3 1 3\n");
}

TEST_F(NoRepeatProgram, ReportsExactAnswersAndBias) {
  const Json uniform = json_of("foata exact no-repeat --counts A=6,B=12,C=12");
  EXPECT_EQ(uniform["sequences"]["count"], "6983548");
  EXPECT_EQ(uniform["sequences"]["biased"], false);
  EXPECT_NEAR(uniform["series"]["kind_A"]["exact"][0], 0.149744514, 1e-9);
  for (const std::string command : {"exact no-repeat", "run no-repeat --samples 10"}) {
    const std::string line = "foata " + command + " --counts 1,2,2 --method reinsert";
    EXPECT_EQ(json_of(line)["sequences"]["biased"], true);
    EXPECT_THAT(shell(line).out, HasSubstr("is biased"));
  }
}

TEST_F(NoRepeatProgram, FlatNeedsNoTableWhereItIsUniformOrARing) {
  const auto draw = [&](const std::string& options) {
    const Outcome outcome = shell("foata sample no-repeat --seed 1 --counts " + options);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return outcome.out;
  };
  EXPECT_EQ(draw("90,90,90,90,90 --method flat"), draw("90,90,90,90,90"));
  EXPECT_EQ(draw("90,80,70,240 --method flat"), draw("90,80,70,240 --method ring"));
}

TEST_F(NoRepeatProgram, RefusesBadInput) {
  const std::string sample = "foata sample no-repeat --format csv --counts ";
  expect_refusal(sample + "1,3", {"impossible"});
  expect_refusal(sample + "1,1,3 --method ring", {"impossible", "uniform"});
  expect_refusal(sample + "1,1,3 --method flat", {"impossible", "uniform"});
  expect_refusal(sample + "10,20,30,40,50 --method flat", {"table", "ring"});
  expect_refusal(sample + "30,30,60 --method fixed --backend reference", {"fails too often"});
  expect_refusal(sample + "A=1,B=0,B=2", {"'B' twice"});
  expect_refusal(sample + "A=1,2", {"'2' has no name"});
  expect_refusal(sample + "$'A\\nB=1'", {"control characters"});
  expect_refusal(sample + "1,,2", {"whole number"});
  expect_refusal(sample + "2,-1", {"'-1'"});
  expect_refusal(sample + "0,0", {"at least one"});
  expect_refusal(sample + "60000,60000", {"100000 items"});
  expect_refusal(sample + "9000,9000,9000,9000", {"8000 items"});
  expect_refusal(sample + "2,2 --damping 1.3", {"damped-matrix"});
}

}  // namespace
}  // namespace foata::test
