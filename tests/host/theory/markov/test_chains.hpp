// Chains to test on, and the plainest way to follow one.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <stdexcept>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata::markov {

using Values = std::vector<double>;
using States = std::vector<std::uint32_t>;
using Times = std::vector<std::uint64_t>;

inline constexpr double kAmpleBudget = 1e10;

inline void append_state(Chain& chain, const std::vector<Transition>& row) {
  if (chain.row_starts.empty()) chain.row_starts.push_back(0);
  chain.names.emplace_back();
  double total = 0;
  for (const Transition& step : row) total += step.probability;
  for (const Transition& step : row) {
    if (step.probability > 0) chain.transitions.push_back({step.to, step.probability / total});
  }
  chain.row_starts.push_back(chain.transitions.size());
}

// Rows are scaled to sum to 1.
inline Chain chain_of(const std::vector<Values>& rows) {
  Chain chain;
  for (const Values& weights : rows) {
    std::vector<Transition> row(weights.size());
    for (std::uint32_t to = 0; to < row.size(); ++to) row[to] = {to, weights[to]};
    append_state(chain, row);
  }
  return chain;
}

inline Chain flip_chain(double flip) { return chain_of({{1 - flip, flip}, {flip, 1 - flip}}); }

// Steps up with probability up(state), else down; a step past either end stays put.
template <class Up>
Chain walk(std::uint32_t size, Up up) {
  Chain chain;
  for (std::uint32_t state = 0; state < size; ++state) {
    append_state(chain, {{state == 0 ? 0 : state - 1, 1 - up(state)},
                         {std::min(state + 1, size - 1), up(state)}});
  }
  return chain;
}

inline Chain ring(std::uint32_t size) {
  Chain chain;
  for (std::uint32_t state = 0; state < size; ++state) {
    append_state(chain, {{(state + 1) % size, 1}});
  }
  return chain;
}

// Each state has up to `degree` successors.
inline Chain random_chain(std::uint32_t size, std::uint32_t degree, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<Values> rows(size, Values(size));
  for (Values& row : rows) {
    for (std::uint32_t k = 0; k < degree; ++k) {
      const std::size_t to = random() % size;
      row[to] += static_cast<double>(1 + random() % 3);
    }
  }
  return chain_of(rows);
}

// Wielandt's chain, whose exponent (size - 1)^2 + 1 is the largest possible.
inline Chain wielandt_chain(std::uint32_t size) {
  Chain chain;
  for (std::uint32_t state = 1; state < size; ++state) append_state(chain, {{state, 1}});
  append_state(chain, {{0, 1}, {1, 1}});
  return chain;
}

// The first state is transient, the next two alternate for ever, and the last absorbs.
inline Chain two_fates_chain() {
  return chain_of({{0, 1, 0, 3}, {0, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}});
}

inline Values naive_step(const Chain& chain, const Values& law) {
  Values next(law.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) next[step.to] += law[state] * step.probability;
  }
  return next;
}

inline testing::AssertionResult are_close(const Values& actual, const Values& expected,
                                          double tolerance = 1e-13) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "wrong size";
  for (std::size_t k = 0; k < actual.size(); ++k) {
    testing::AssertionResult result = is_close(actual[k], expected[k], tolerance);
    if (!result) return result << " at index " << k;
  }
  return testing::AssertionSuccess();
}

// The answer to a job that must fit its budget.
template <class Answer>
Answer answered(const std::optional<Answer>& answer) {
  if (!answer) throw std::logic_error("no answer was given");
  return *answer;
}

}  // namespace foata::markov
