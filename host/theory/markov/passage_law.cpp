#include "host/theory/markov/passage_law.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "host/theory/markov/classes.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/numerics.hpp"

namespace foata::markov {
namespace {

// The chain with its targets made absorbing.
Chain stopped(const Chain& chain, const std::vector<Role>& roles) {
  Chain result{.names = chain.names, .row_starts = {0}, .transitions = {}};
  for (std::uint32_t state = 0; state < chain.size(); ++state) {
    if (roles[state] == Role::kTarget) {
      result.transitions.push_back({state, 1});
    } else {
      const std::span<const Transition> row = chain.row(state);
      result.transitions.insert(result.transitions.end(), row.begin(), row.end());
    }
    result.row_starts.push_back(result.transitions.size());
  }
  return result;
}

}  // namespace

std::optional<DiscreteLaw> passage_law(const Chain& chain, const StateLaw& start,
                                       std::span<const std::uint32_t> targets, Passage passage,
                                       std::uint64_t horizon, double budget) {
  double most_steps = budget / step_cost(chain);
  if (static_cast<double>(horizon) > most_steps) most_steps *= kTrialShare;
  most_steps = std::min(most_steps, static_cast<double>(kLongestPassageLaw));

  const std::vector<Role> roles = roles_for(chain, targets);
  StateLaw mass = start;
  StateLaw next(mass.size());
  DiscreteLaw finished;
  for (std::uint64_t time = 0; static_cast<double>(time) <= most_steps; ++time) {
    const bool can_finish = time > 0 || passage == Passage::kHitting;
    Wide arrived = 0;
    Wide under_way = 0;
    for (std::size_t state = 0; state < mass.size(); ++state) {
      if (mass[state] < std::numeric_limits<double>::min() || roles[state] == Role::kTrap) {
        mass[state] = 0;
      } else if (roles[state] == Role::kTarget && can_finish) {
        arrived += std::exchange(mass[state], 0);
      } else {
        under_way += mass[state];
      }
    }
    finished.probabilities.push_back(static_cast<double>(arrived));
    if (time == horizon || under_way == 0) return finished;
    push_forward(chain, mass, next);
    std::swap(mass, next);
  }
  return std::nullopt;
}

std::optional<std::vector<double>> finished_by(const Chain& chain, const StateLaw& start,
                                               std::span<const std::uint32_t> targets,
                                               Passage passage, std::vector<std::uint64_t> times,
                                               double budget) {
  if (times.empty()) return std::vector<double>();
  StateLaw first = start;
  if (passage == Passage::kReturn) {
    push_forward(chain, start, first);
    for (std::uint64_t& time : times) --time;
  }
  const auto laws = laws_at(stopped(chain, roles_for(chain, targets)), first, times, budget);
  if (!laws) return std::nullopt;
  std::vector<double> finished;
  for (const StateLaw& law : *laws) finished.push_back(mass_on(law, targets));
  return finished;
}

}  // namespace foata::markov
