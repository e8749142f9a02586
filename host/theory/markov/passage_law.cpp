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

std::optional<PassageLaw> passage_law(const Chain& chain, const StateLaw& start,
                                      std::span<const std::uint32_t> targets, Passage passage,
                                      std::uint64_t horizon, double budget) {
  double most_steps = budget / step_cost(chain);
  if (static_cast<double>(horizon) > most_steps) most_steps *= kTrialShare;
  most_steps = std::min(most_steps, static_cast<double>(kLongestPassageLaw));

  const std::vector<Role> roles = roles_for(chain, targets);
  StateLaw mass = start;
  StateLaw next(mass.size());
  DiscreteLaw finished;
  Wide trapped = 0;
  for (std::uint64_t time = 0; static_cast<double>(time) <= most_steps; ++time) {
    const bool can_finish = time > 0 || passage == Passage::kHitting;
    Wide arrived = 0;
    Wide under_way = 0;
    for (std::size_t state = 0; state < mass.size(); ++state) {
      if (mass[state] < std::numeric_limits<double>::min()) {
        mass[state] = 0;
      } else if (roles[state] == Role::kTarget && can_finish) {
        arrived += std::exchange(mass[state], 0);
      } else if (roles[state] == Role::kTrap) {
        trapped += std::exchange(mass[state], 0);
      } else {
        under_way += mass[state];
      }
    }
    finished.probabilities.push_back(static_cast<double>(arrived));
    if (time == horizon || under_way == 0) {
      return PassageLaw{std::move(finished), static_cast<double>(trapped + under_way)};
    }
    push_forward(chain, mass, next);
    std::swap(mass, next);
  }
  return std::nullopt;
}

std::optional<double> unfinished_mass(const Chain& chain, const StateLaw& start,
                                      std::span<const std::uint32_t> targets, Passage passage,
                                      std::uint64_t horizon, double budget) {
  const std::vector<Role> roles = roles_for(chain, targets);
  StateLaw first = start;
  if (passage == Passage::kReturn) {
    if (horizon == 0) return 1;
    push_forward(chain, start, first);
    --horizon;
  }
  const std::optional<StateLaw> law = law_at(stopped(chain, roles), first, horizon, budget);
  if (!law) return std::nullopt;
  Wide unfinished = 0;
  for (std::size_t state = 0; state < roles.size(); ++state) {
    if (roles[state] != Role::kTarget) unfinished += (*law)[state];
  }
  return static_cast<double>(unfinished);
}

}  // namespace foata::markov
