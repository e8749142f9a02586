// Leaps against the powers of the chains' transition matrices.
#include "foata/models/partitions/leaps.hpp"

#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "host/io/partition_text.hpp"
#include "host/reference/partitions/tree.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using TextLaw = std::map<std::string, double>;

TextLaw trees_from_the_comb(uint32_t n, uint32_t steps) {
  const auto text_of = [n](const reference::Tree& tree) {
    std::vector<uint32_t> parents(tree_object_words(n));
    tree.write(parents);
    return newick_text(parents);
  };
  const reference::Tree comb(stream_of(0, 0), n, true);
  std::map<std::string, reference::Tree> trees{{text_of(comb), comb}};
  TextLaw law{{text_of(comb), 1}};
  for (uint32_t step = 0; step < steps; ++step) {
    for (const auto& [text, probability] : std::exchange(law, {})) {
      for (uint32_t move = 0; move < n * (2 * n - 3); ++move) {
        reference::Tree tree = trees.at(text);
        tree.move(move % n * 2 + 1, move / n + 1);
        law[trees.emplace(text_of(tree), tree).first->first] += probability / (n * (2 * n - 3));
      }
    }
  }
  return law;
}

TextLaw rows_from(const std::vector<uint32_t>& first, uint32_t steps, double alpha, double theta) {
  const double n = std::reduce(first.begin(), first.end());
  std::map<std::vector<uint32_t>, double> law{{first, 1}};
  const auto arrive = [&](const std::vector<uint32_t>& row, double weight) {
    for (uint32_t k = 0; k <= row.size(); ++k) {
      std::vector opened = row;
      opened.insert(opened.begin() + k, 1);
      law[opened] += weight * (k == 0 ? theta : alpha);
      if (k == row.size()) return;
      std::vector joined = row;
      ++joined[k];
      law[joined] += weight * (row[k] - alpha);
    }
  };
  for (uint32_t step = 0; step < steps; ++step) {
    for (const auto& [row, probability] : std::exchange(law, {})) {
      for (uint32_t k = 0; k < row.size(); ++k) {
        std::vector fewer = row;
        --fewer[k];
        std::erase(fewer, 0);
        arrive(fewer, probability * row[k] / n / (n - 1 + theta));
      }
    }
  }
  TextLaw texts;
  for (const auto& [row, probability] : law) texts[row_text(row)] = probability;
  return texts;
}

// Of the last state of each sample, which has `words` words.
template <class ToText>
double fit_of_states(const Objects& objects, uint64_t words, ToText to_text, TextLaw law) {
  std::map<std::string, uint64_t> counted;
  for (uint64_t end = objects.words_each; end <= objects.words.size(); end += objects.words_each) {
    const std::string text = to_text(std::span(objects.words).subspan(end - words, words));
    ++counted[text];
    law.emplace(text, 0);
  }
  std::vector<uint64_t> counts;
  std::vector<double> probabilities;
  for (const auto& [text, probability] : law) {
    counts.push_back(counted[text]);
    probabilities.push_back(probability);
  }
  return goodness_of_fit(counts, probabilities);
}

TEST(Leaps, LabelledTreesHaveTheLawOfSoManyStepsAndNoMore) {
  for (const std::string how : {"steps", "leaps", "leaps --path 2", "leaps --path 6"}) {
    const Objects trees =
        sample_objects(request_of("aldous --n 6 --start comb --steps 6 --sampler " + how, 100'000));
    static const TextLaw law = trees_from_the_comb(6, 6);
    static const TextLaw later = trees_from_the_comb(6, 7);
    EXPECT_GT(fit_of_states(trees, 11, newick_text, law), kFalseAlarm) << how;
    EXPECT_LT(fit_of_states(trees, 11, newick_text, later), kFalseAlarm) << how;
  }
}

TEST(Leaps, RowsHaveTheLawOfSoManyStepsAndNoMore) {
  for (const double theta : {0.0, 1.7}) {
    for (const std::string how : {"steps", "leaps"}) {
      const Objects rows =
          sample_objects(request_of("reseating --start 1,4,2 --alpha 0.3 --steps 9 --sampler " +
                                        how + " --theta " + std::to_string(theta),
                                    100'000));
      EXPECT_GT(fit_of_states(rows, 7, row_text, rows_from({1, 4, 2}, 9, 0.3, theta)), kFalseAlarm);
      EXPECT_LT(fit_of_states(rows, 7, row_text, rows_from({1, 4, 2}, 10, 0.3, theta)),
                kFalseAlarm);
    }
  }
}

TEST(Leaps, ABillionStepsRelaxAtTheExactRates) {
  for (const std::string words :
       {"aldous --start comb --stats quartets",
        "reseating --start one-table --alpha 0.3 --theta 1.7 --stats pair_share,skew"}) {
    expect_exact_moments(run(request_of(words + " --n 1e5 --steps 1e9", 200)));
  }
}

TEST(Leaps, ExtremeFractionsTakeSomeoneWhoIsThere) {
  for (const uint64_t bits : {uint64_t{0}, ~uint64_t{0}}) {
    for (const double theta : {-0.5, 0.0, 1e12}) {
      const LeapRule rule{.n = 10'000'000, .theta = theta};
      EXPECT_THAT(rule.draw_departure(rule.n, fraction_of(bits)),
                  testing::ElementsAre(bits == 0 ? 1 : rule.n, 0, 0));
      const auto [leaver, idle_low, idle_high] = rule.draw_departure(2U, fraction_of(bits));
      EXPECT_EQ(leaver, bits == 0 ? 1 : 2);
      EXPECT_LE(idle_high, 1U << 18);
    }
  }
}

using LeapCommands = ProgramTest;

TEST_F(LeapCommands, OnlyStepsFollowTables) {
  const std::string command =
      "foata sample reseating --n 9 --alpha 0.5 --theta 0 --steps 999 --path 3 --seed 1";
  EXPECT_EQ(shell(command).out, shell(command + " --sampler steps").out);
  expect_refusal(command + " --sampler leaps", {"--path", "--sampler"});
}

}  // namespace
}  // namespace foata::test
