// Leaps against the powers of the chains' transition matrices.
#include "foata/models/partitions/leaps.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>

#include "host/driver/job.hpp"
#include "host/io/partition_text.hpp"
#include "host/reference/partitions/tree.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/program.hpp"
#include "tests/support/statistics.hpp"

namespace foata::test {
namespace {

using TextLaw = std::map<std::string, double>;

std::string text_of(const reference::Tree& tree) {
  if (tree.leaves() == 0) return ";";
  std::vector<uint32_t> parents(tree_object_words(tree.leaves()));
  tree.write(parents);
  return newick_text(parents);
}

TextLaw trees_from_the_comb(uint32_t n, uint32_t steps) {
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

using Row = std::vector<uint32_t>;
using RowLaw = std::map<Row, double>;

// The rows after an arrival, with their weights.
RowLaw arrivals_at(const Row& row, double alpha, double theta) {
  RowLaw weights;
  for (uint32_t k = 0; k <= row.size(); ++k) {
    Row opened = row;
    opened.insert(opened.begin() + k, 1);
    weights[opened] += k == 0 ? theta : alpha;
    if (k == row.size()) break;
    Row joined = row;
    ++joined[k];
    weights[joined] += row[k] - alpha;
  }
  return weights;
}

RowLaw departures_from(const Row& row) {
  RowLaw weights;
  for (uint32_t k = 0; k < row.size(); ++k) {
    Row fewer = row;
    --fewer[k];
    std::erase(fewer, 0);
    weights[fewer] += row[k];
  }
  return weights;
}

TextLaw in_text(const RowLaw& law) {
  TextLaw texts;
  for (const auto& [row, probability] : law) texts[row.empty() ? "0" : row_text(row)] = probability;
  return texts;
}

TextLaw rows_from(const Row& first, uint32_t steps, double alpha, double theta) {
  const double n = std::reduce(first.begin(), first.end());
  RowLaw law{{first, 1}};
  for (uint32_t step = 0; step < steps; ++step) {
    for (const auto& [row, probability] : std::exchange(law, {})) {
      for (const auto& [fewer, down] : departures_from(row)) {
        for (const auto& [next, up] : arrivals_at(fewer, alpha, theta)) {
          law[next] += probability * down / n * up / (n - 1 + theta);
        }
      }
    }
  }
  return in_text(law);
}

// The law at that time of a chain whose rates_from(state) add up to at most 32, by uniformization.
template <class State, class Rates>
std::map<State, double> law_after(const State& first, double time, Rates rates_from) {
  constexpr double kTickRate = 32;
  std::map<State, double> after_ticks{{first, 1}};
  std::map<State, double> law;
  double weight = std::exp(-kTickRate * time);
  for (int ticks = 1; ticks < 60; weight *= kTickRate * time / ticks++) {
    for (const auto& [state, probability] : std::exchange(after_ticks, {})) {
      law[state] += weight * probability;
      after_ticks[state] += probability;
      for (const auto& [next, rate] : rates_from(state)) {
        after_ticks[next] += probability * rate / kTickRate;
        after_ticks[state] -= probability * rate / kTickRate;
      }
    }
  }
  return law;
}

// From the comb on 4 leaves, cut short at 6.
TextLaw poissonized_trees(double time) {
  const reference::Tree comb(stream_of(0, 0), 4, true);
  std::map<std::string, reference::Tree> trees{{text_of(comb), comb}};
  std::map<std::string, TextLaw> rates{{"NA", {}}, {";", {}}};
  return law_after(text_of(comb), time, [&](const std::string& text) {
    if (rates.contains(text)) return rates[text];
    const uint32_t n = trees.at(text).leaves();
    for (uint32_t event = 0; event < 3 * n - 1; ++event) {
      reference::Tree tree = trees.at(text);
      event < n ? tree.prune(2 * event + 1) : tree.sprout(event - n + 1);
      const std::string next = tree.leaves() == 6 ? "NA" : text_of(tree);
      trees.emplace(next, tree);
      rates[text][next] += event < n ? 2 : 1;
    }
    return rates[text];
  });
}

// From the sizes 1, 3, 1, cut short at 8.
TextLaw poissonized_rows(double time, double alpha, double theta) {
  const Row cut_short{~0U};
  return in_text(law_after(Row{1, 3, 1}, time, [&](const Row& row) {
    if (row == cut_short) return RowLaw{};
    RowLaw rates = departures_from(row);
    for (const auto& [next, rate] : arrivals_at(row, alpha, theta)) {
      rates[std::reduce(next.begin(), next.end()) == 8 ? cut_short : next] += rate;
    }
    return rates;
  }));
}

TextLaw by_sackin_index(const TextLaw& trees) {
  TextLaw law;
  for (const auto& [newick, probability] : trees) {
    int depth = 0;
    int index = 0;
    for (const char letter : newick) {
      depth += int{letter == '('} - int{letter == ')'};
      if (letter >= '1' && letter <= '9') index += depth;
    }
    law[newick == "NA" ? newick : std::to_string(index)] += probability;
  }
  return law;
}

double fit_of(std::map<std::string, uint64_t> counted, TextLaw law) {
  for (const auto& [text, count] : counted) law.emplace(text, 0);
  std::vector<uint64_t> counts;
  std::vector<double> probabilities;
  for (const auto& [text, probability] : law) {
    counts.push_back(counted[text]);
    probabilities.push_back(probability);
  }
  return goodness_of_fit(counts, probabilities);
}

// Of the last state of each sample, which has `words` words.
template <class ToText>
double fit_of_states(const Objects& objects, uint64_t words, ToText to_text, const TextLaw& law) {
  std::map<std::string, uint64_t> counted;
  for (uint64_t end = objects.words_each; end <= objects.words.size(); end += objects.words_each) {
    ++counted[to_text(std::span(objects.words).subspan(end - words, words))];
  }
  return fit_of(counted, law);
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

TEST(Leaps, PoissonizedTreesHaveTheLawOfTheirTimeAndNoLaterOne) {
  const std::string words = "poissonized-tree --n 4 --start comb --time 0.3 --capacity 6";
  const TextLaw law = poissonized_trees(0.3);
  const TextLaw later = poissonized_trees(0.33);
  const Objects trees = sample_objects(request_of(words, 200'000));
  EXPECT_GT(fit_of_states(trees, 11, newick_text, law), kFalseAlarm);
  EXPECT_LT(fit_of_states(trees, 11, newick_text, later), kFalseAlarm);

  // Up to 5 leaves, the Sackin index tells every shape but the empty one from the others.
  std::map<std::string, uint64_t> counted;
  for (const auto& values : sample_values(request_of(words + " --stats sackin", 200'000))) {
    ++counted[values[0] == kUnfinished ? "NA" : std::to_string(values[0])];
  }
  EXPECT_GT(fit_of(counted, by_sackin_index(law)), kFalseAlarm);
  EXPECT_LT(fit_of(counted, by_sackin_index(later)), kFalseAlarm);
}

TEST(Leaps, PoissonizedRowsHaveTheirLawAndNoNeighbouringOne) {
  for (const double theta : {0.0, 1.7}) {
    const TextLaw law = poissonized_rows(0.6, 0.3, theta);
    const TextLaw other = poissonized_rows(0.6, 0.33, theta);
    for (const std::string how : {"steps", "leaps"}) {
      const Objects rows = sample_objects(
          request_of("poissonized-crp --start 1,3,1 --alpha 0.3 --time 0.6 --capacity 8 --theta " +
                         std::to_string(theta) + " --sampler " + how,
                     200'000));
      EXPECT_GT(fit_of_states(rows, 8, row_text, law), kFalseAlarm) << how;
      EXPECT_LT(fit_of_states(rows, 8, row_text, other), kFalseAlarm) << how;
    }
  }
}

// Leaps that shared their draws would take the same points away each time.
TEST(Leaps, PoissonizedLeapsInARowEndAtTheExactMeans) {
  expect_exact_moments(
      run(request_of("poissonized-crp --start 1,6,1 --alpha 0.3 --theta 0.7 --time 3 --observe 12 "
                     "--stats tables,pairs --sampler leaps",
                     100'000)));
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

TEST(Leaps, AThreadHoldsOneLargeStateAtATime) {
  const auto takes_lanes = [](const std::string& words) {
    const Job job(request_of("poissonized-tree --time 1 " + words, 1000), Product::objects, 1000);
    return job.experiment().plan({.objects = true}).has_shape(Shape::lanes);
  };
  EXPECT_TRUE(takes_lanes("--n 100"));
  EXPECT_FALSE(takes_lanes("--n 1e6"));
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
