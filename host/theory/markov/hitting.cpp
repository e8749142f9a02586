#include "host/theory/markov/hitting.hpp"

#include <cmath>
#include <string>

#include "foata/core/error.hpp"
#include "host/theory/markov/elimination.hpp"

namespace foata::markov {
namespace {

using Magnitudes = std::vector<Magnitude>;

// From each state, the probability that the next one is in a set.
template <class Contains>
Magnitudes one_step_into(const Chain& chain, Contains contains) {
  Magnitudes result(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) {
      if (contains(step.to)) result[state] += Magnitude(step.probability);
    }
  }
  return result;
}

// The passage from one start. The mean and the variance are given a hit.
struct Outlook {
  Magnitude hit;
  Magnitude miss;
  Magnitude mean;
  Magnitude variance;
};

// The law of total variance over the first step: what its outcome does to the mean, times P(hit).
Magnitude first_step_spread(std::span<const Transition> row, Magnitude mean,
                            const std::vector<Outlook>& outlooks) {
  Magnitude spread;
  for (const Transition& step : row) {
    const Outlook& next = outlooks[step.to];
    const Magnitude surprise = gap(next.mean + Magnitude(1), mean);
    spread += Magnitude(step.probability) * next.hit * surprise * surprise;
  }
  return spread;
}

// E[T (T + 1)] - E[T] (E[T] + 1) cancels if T is nearly constant. The sum of the steps' spreads is
// accurate then, but not for huge means, whose differences are all rounding. So the sum serves
// where the difference has lost digits, provided it agrees with those that are left.
Magnitude variance_from(Magnitude rising_moment, Magnitude mean, Magnitude summed_spreads) {
  const Magnitude difference = gap(rising_moment, mean * (mean + Magnitude(1)));
  const bool cancelled = difference < rising_moment * Magnitude(1e-2);
  const bool agrees = gap(difference, summed_spreads) < rising_moment * Magnitude(1e-9);
  return cancelled && agrees ? summed_spreads : difference;
}

std::vector<Outlook> hitting_outlooks(const Chain& chain, const std::vector<Role>& roles) {
  std::vector<bool> undecided(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    undecided[state] = roles[state] == Role::kUndecided;
  }
  const Elimination elimination(chain, undecided);
  const auto probability_of_reaching = [&](Role role) {
    Magnitudes probability = elimination.total_reward(
        one_step_into(chain, [&](std::uint32_t state) { return roles[state] == role; }));
    for (std::uint32_t state = 0; state < chain.size(); ++state) {
      if (roles[state] == role) probability[state] = Magnitude(1);
    }
    return probability;
  };
  const Magnitudes hit = probability_of_reaching(Role::kTarget);
  const Magnitudes miss = probability_of_reaching(Role::kTrap);
  const Magnitudes time = elimination.total_reward(hit);
  const Magnitudes triangular_time = elimination.total_reward(time);

  std::vector<Outlook> outlooks(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    outlooks[state].hit = hit[state];
    outlooks[state].miss = miss[state];
    if (!hit[state].is_zero()) outlooks[state].mean = time[state] / hit[state];
  }
  Magnitudes spreads(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    spreads[state] = first_step_spread(chain.row(state), outlooks[state].mean, outlooks);
  }
  spreads = elimination.total_reward(std::move(spreads));
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    if (hit[state].is_zero()) continue;
    outlooks[state].variance = variance_from(Magnitude(2) * triangular_time[state] / hit[state],
                                             outlooks[state].mean, spreads[state] / hit[state]);
  }
  return outlooks;
}

Outlook after_forced_step(std::span<const Transition> row, const std::vector<Outlook>& outlooks) {
  Outlook result;
  for (const Transition& step : row) {
    const Outlook& next = outlooks[step.to];
    const Magnitude hit = Magnitude(step.probability) * next.hit;
    result.hit += hit;
    result.miss += Magnitude(step.probability) * next.miss;
    result.mean += hit * (next.mean + Magnitude(1));
    result.variance += hit * next.variance;
  }
  if (result.hit.is_zero()) return result;
  result.mean = result.mean / result.hit;
  result.variance = (result.variance + first_step_spread(row, result.mean, outlooks)) / result.hit;
  return result;
}

// A Magnitude never underflows, so the tests for zero are exact.
PassageTime rounded(const Outlook& outlook) {
  const Magnitude total = outlook.hit + outlook.miss;
  const Moments given_hit{outlook.mean.to_double(), outlook.variance.to_double()};
  const bool certain = outlook.miss.is_zero();
  return {.probability = (outlook.hit / total).to_double(),
          .miss_probability = (outlook.miss / total).to_double(),
          .certain = certain,
          .time = certain ? given_hit : Moments{HUGE_VAL, HUGE_VAL},
          .time_given_hit = outlook.hit.is_zero() ? std::nullopt : std::optional(given_hit)};
}

}  // namespace

Absorption absorption(const Chain& chain, const Classes& classes) {
  Absorption result;
  std::vector<bool> transient(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    transient[state] = !classes.all[classes.index_of_state[state]].closed;
    if (transient[state]) result.transient_states.push_back(state);
  }
  if (result.transient_states.empty()) {
    result.probabilities.resize(classes.closed_count());
    return result;
  }

  const Elimination elimination(chain, transient);
  const std::size_t class_cost = elimination.solution_cost() + chain.transitions.size();
  if (classes.closed_count() > kMostAbsorptionWork / class_cost) {
    throw BadInput("absorption into " + std::to_string(classes.closed_count()) +
                   " closed classes passes the limit of " + std::to_string(kMostAbsorptionWork) +
                   " multiply-adds; ask for the probability of hitting one of them");
  }
  const auto solve = [&](Magnitudes reward) {
    const Magnitudes total = elimination.total_reward(std::move(reward));
    std::vector<double> values;
    values.reserve(result.transient_states.size());
    for (const std::uint32_t state : result.transient_states) {
      values.push_back(total[state].to_double());
    }
    return values;
  };
  result.mean_steps = solve(Magnitudes(chain.size(), Magnitude(1)));
  for (std::size_t index = 0; index < classes.all.size(); ++index) {
    if (!classes.all[index].closed) continue;
    result.probabilities.push_back(solve(one_step_into(
        chain, [&](std::uint32_t state) { return classes.index_of_state[state] == index; })));
  }
  return result;
}

std::vector<PassageTime> passage_times(const Chain& chain, std::span<const std::uint32_t> targets,
                                       Passage passage) {
  const std::vector<Role> roles = roles_for(chain, targets);
  const std::vector<Outlook> outlooks = hitting_outlooks(chain, roles);
  std::vector<PassageTime> times(chain.size());
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    const bool must_step = passage == Passage::kReturn && roles[state] == Role::kTarget;
    times[state] =
        rounded(must_step ? after_forced_step(chain.row(state), outlooks) : outlooks[state]);
  }
  return times;
}

}  // namespace foata::markov
