// A chain estimated from observed paths (Anderson and Goodman, 1957).
//
// Given each path's first state, the likelihood is largest at P(s, t) = n(s, t) / n(s), where n
// counts the steps seen. Intervals and tests are asymptotic: they need a handful of counts in most
// cells.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/theory/markov/chain.hpp"

namespace foata::markov {

struct ProbabilityInterval {
  double lower = 0;
  double upper = 1;
};

// Wilson's 95% score interval; all of [0, 1] without trials.
ProbabilityInterval wilson_interval(std::uint64_t successes, std::uint64_t trials);

// Twice the log-likelihood ratio, against its chi-squared law. The degrees of freedom count only
// the rows and columns that were seen; with none, the p-value is 1.
struct LikelihoodRatioTest {
  double statistic = 0;
  std::uint64_t degrees_of_freedom = 0;
  double p_value = 1;
};

struct ChainEstimate {
  // The data say nothing of a state never left; it is made absorbing, with a count of 0.
  Chain chain;
  std::vector<std::uint32_t> never_left;
  std::vector<std::uint64_t> departures;  // by state

  // For each of chain.transitions. A step never seen has wilson_interval(0, departures[from]).
  std::vector<std::uint64_t> counts;
  std::vector<ProbabilityInterval> intervals;

  double log_likelihood = 0;
  // A small p-value says that the next state depends on the present one.
  LikelihoodRatioTest against_independence;
  // A small p-value says that it depends on the one before too. Empty if no path has two steps.
  std::optional<LikelihoodRatioTest> against_second_order;
};

// Paths hold indices into `names`. Throws BadInput if one is out of range or no path has a step.
ChainEstimate estimate_chain(std::vector<std::string> names,
                             std::span<const std::vector<std::uint32_t>> paths);

}  // namespace foata::markov
