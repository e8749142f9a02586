#include "host/theory/markov/stationary.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "foata/core/error.hpp"
#include "host/theory/markov/elimination.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

std::vector<bool> recurrent_states(const Classes& classes) {
  std::vector<bool> recurrent;
  recurrent.reserve(classes.index_of_state.size());
  for (const std::uint32_t index : classes.index_of_state) {
    recurrent.push_back(classes.all[index].closed);
  }
  return recurrent;
}

void require_observable(const Chain& chain, const std::vector<double>& observable) {
  const auto has_finite_square = [](double value) { return std::isfinite(value * value); };
  if (observable.size() != chain.size() || !std::ranges::all_of(observable, has_finite_square)) {
    throw BadInput("an observable needs a value between -1e154 and 1e154 at every state");
  }
}

// Solves Poisson's equation h - Ph = f - pi(f), with h = 0 at the state left out of `excursion`.
std::vector<Wide> potential(const Elimination& excursion, const std::vector<double>& law,
                            const std::vector<double>& observable) {
  Wide mean = 0;
  Wide mass = 0;
  for (std::size_t state = 0; state < law.size(); ++state) {
    mean += Wide{law[state]} * observable[state];
    mass += law[state];
  }
  mean /= mass;
  std::vector<Wide> result(law.size());
  for (const Wide sign : {1, -1}) {
    std::vector<Magnitude> part(law.size());
    for (std::size_t state = 0; state < law.size(); ++state) {
      const auto excess = static_cast<double>(sign * (observable[state] - mean));
      if (excess > 0) part[state] = Magnitude(excess);
    }
    part = excursion.total_reward(std::move(part));
    for (std::size_t state = 0; state < law.size(); ++state) {
      result[state] += sign * part[state].to_double();
    }
  }
  return result;
}

// The variance of h(X') - Ph(X) in equilibrium. These martingale increments add up to the centred
// sum of f but for a bounded term, and their squares cannot cancel.
double increment_variance(const Chain& chain, const std::vector<double>& law,
                          const std::vector<Wide>& h) {
  Wide variance = 0;
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    if (law[state] == 0) continue;
    Wide drift = 0;
    for (const Transition& step : chain.row(state)) {
      drift += step.probability * (h[step.to] - h[state]);
    }
    for (const Transition& step : chain.row(state)) {
      variance += square(h[step.to] - h[state] - drift) * law[state] * step.probability;
    }
  }
  // Potentials overflow only if the chain takes over 1e308 steps to mix.
  return std::isnan(variance) ? HUGE_VAL : static_cast<double>(variance);
}

}  // namespace

std::vector<Magnitude> stationary_magnitudes(const Chain& chain, const Classes& classes) {
  std::vector<bool> inside = recurrent_states(classes);
  std::vector<Magnitude> first_step(chain.size());
  for (const StateClass& state_class : classes.all) {
    if (!state_class.closed) continue;
    const std::uint32_t root = state_class.states.front();
    inside[root] = false;
    for (const Transition& step : chain.row(root)) {
      first_step[step.to] = Magnitude(step.probability);
    }
  }
  std::vector<Magnitude> law = Elimination(chain, inside).visits(std::move(first_step));
  for (const StateClass& state_class : classes.all) {
    if (!state_class.closed) continue;
    law[state_class.states.front()] = Magnitude(1);
    Magnitude total;
    for (const std::uint32_t state : state_class.states) total += law[state];
    for (const std::uint32_t state : state_class.states) law[state] = law[state] / total;
  }
  return law;
}

std::vector<double> stationary_laws(const Chain& chain, const Classes& classes,
                                    std::span<const double> known_law) {
  if (!known_law.empty()) return {known_law.begin(), known_law.end()};
  std::vector<double> laws(chain.size());
  std::ranges::transform(stationary_magnitudes(chain, classes), laws.begin(),
                         &Magnitude::to_double);
  return laws;
}

std::optional<std::vector<double>> asymptotic_variances(
    const Chain& chain, const Classes& classes, std::span<const std::vector<double>> observables,
    std::span<const double> known_law) {
  for (const std::vector<double>& observable : observables) require_observable(chain, observable);
  if (classes.closed_count() != 1) return std::nullopt;
  const std::vector<double> law = stationary_laws(chain, classes, known_law);
  // Excursions from the likeliest state are the shortest, so their sums cancel least.
  std::vector<bool> inside = recurrent_states(classes);
  inside[static_cast<std::size_t>(std::ranges::max_element(law) - law.begin())] = false;
  const Elimination excursion(chain, inside);
  std::vector<double> variances;
  variances.reserve(observables.size());
  for (const std::vector<double>& observable : observables) {
    variances.push_back(increment_variance(chain, law, potential(excursion, law, observable)));
  }
  return variances;
}

}  // namespace foata::markov
