#include "host/theory/markov/markov_theory.hpp"

#include <algorithm>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/markov/finite_time.hpp"
#include "host/theory/markov/passage_law.hpp"
#include "host/theory/markov/stationary.hpp"

namespace foata::markov {
namespace {

Passage kind_of(std::string_view statistic) {
  return statistic == "return_time" ? Passage::kReturn : Passage::kHitting;
}

// As for a band matrix that wraps round; the order that the elimination picks is seldom worse.
double elimination_cost(const Chain& chain) {
  uint32_t reach = 0;
  for (uint32_t state = 0; state < chain.size(); ++state) {
    for (const Transition& step : chain.row(state)) {
      const uint32_t distance = std::max(state, step.to) - std::min(state, step.to);
      reach = std::max(reach, std::min(distance, chain.size() - distance));
    }
  }
  constexpr double kWorkOnEachState = 1000;
  return chain.size() * (kWorkOnEachState + 4.0 / 3 * reach * reach);
}

// By Markov's inequality, a trajectory that will finish does so within e times the longest mean
// with probability 1 - 1/e, wherever it is. After many such spans none is left.
bool all_finish_in_time(std::span<const PassageTime> times, uint64_t steps) {
  constexpr double kSpans = 50;
  return std::ranges::all_of(times, [&](const PassageTime& time) {
    return !time.time_given_hit ||
           kSpans * (M_E * time.time_given_hit->mean + 1) <= static_cast<double>(steps);
  });
}

}  // namespace

MarkovTheory::MarkovTheory(const Chain& chain, uint32_t start, std::vector<uint32_t> targets,
                           const Schedule& schedule)
    : chain_(chain),
      classes_(classify(chain)),
      start_(start),
      start_law_(point_mass(chain, start)),
      targets_(std::move(targets)),
      schedule_(schedule) {}

std::optional<Moments> MarkovTheory::moments_within(std::string_view statistic,
                                                    double budget) const {
  if (is_passage(statistic)) return passage_moments(statistic, budget);
  if (statistic == "state") {
    if (schedule_.steps == 0) return {};
    const auto at_end = law_at(chain_, start_law_, schedule_.steps, budget);
    return at_end ? std::optional(moments_of({1, *at_end})) : std::nullopt;
  }
  if (schedule_.steps == 0) {
    const std::optional<double> share = long_run_occupancy(budget);
    return share ? std::optional(Moments{*share}) : std::nullopt;
  }
  if (occupancy(budget).empty()) return {};
  return Moments{mass_on(occupancy_, targets_)};
}

std::optional<DiscreteLaw> MarkovTheory::law(std::string_view statistic) const {
  if (schedule_.steps == 0) return {};
  if (is_passage(statistic)) return finished_law(statistic, kFullBudget);
  if (statistic != "state") return {};
  auto at_end = law_at(chain_, start_law_, schedule_.steps, kFullBudget);
  return at_end ? std::optional(DiscreteLaw{1, std::move(*at_end)}) : std::nullopt;
}

Effort MarkovTheory::law_effort(std::string_view /*statistic*/) const {
  constexpr double kUnnoticedWork = 1e7;
  const double work = static_cast<double>(schedule_.steps) * step_cost(chain_);
  return work <= kUnnoticedWork ? Effort::quick : Effort::slow;
}

Curves MarkovTheory::curves(std::span<const std::string> statistics, double budget) const {
  const std::vector<uint64_t> times = observation_times(schedule_);
  Curves curves;
  if (!std::ranges::all_of(statistics, is_passage)) {
    curves.law = law_at(chain_, start_law_, schedule_.steps, budget).value_or(StateLaw());
    if (auto laws = laws_at(chain_, start_law_, times, budget)) curves.laws = std::move(*laws);
  }
  for (const std::string& statistic : statistics) {
    std::vector<double>& course = curves.courses[statistic];
    if (statistic == "occupancy") curves.occupancy = occupancy(budget);
    if (!is_passage(statistic)) {
      for (const StateLaw& law : curves.laws) {
        course.push_back(statistic == "state" ? moments_of({1, law}).mean : mass_on(law, targets_));
      }
    } else if (auto finished = finished_by(chain_, start_law_, goal(statistic), kind_of(statistic),
                                           times, budget)) {
      course = std::move(*finished);
    }
  }
  return curves;
}

const std::vector<double>& MarkovTheory::stationary() const {
  if (stationary_.empty()) stationary_ = stationary_laws(chain_, classes_);
  return stationary_;
}

const Absorption& MarkovTheory::absorbed() const {
  if (!absorbed_) absorbed_ = absorption(chain_, classes_);
  return *absorbed_;
}

std::vector<Role> MarkovTheory::roles(std::string_view statistic) const {
  return roles_for(chain_, goal(statistic));
}

bool MarkovTheory::can_miss(std::string_view statistic) const {
  const std::vector<Role> role = roles(statistic);
  if (kind_of(statistic) == Passage::kHitting && role[start_] == Role::kTarget) return false;
  std::vector<bool> is_seen(chain_.size());
  for (std::vector<uint32_t> frontier{start_}; !frontier.empty();) {
    const uint32_t state = frontier.back();
    frontier.pop_back();
    if (role[state] == Role::kTrap) return true;
    for (const Transition& step : chain_.row(state)) {
      if (is_seen[step.to] || role[step.to] == Role::kTarget) continue;
      is_seen[step.to] = true;
      frontier.push_back(step.to);
    }
  }
  return false;
}

std::span<const PassageTime> MarkovTheory::passage(std::string_view statistic,
                                                   double budget) const {
  const Passage kind = kind_of(statistic);
  if (!passages_.contains(kind)) {
    if (!can_eliminate(budget)) return {};
    try {
      passages_[kind] = passage_times(chain_, goal(statistic), kind);
    } catch (const BadInput&) {
      passages_[kind] = {};
    }
  }
  return passages_[kind];
}

std::span<const uint32_t> MarkovTheory::goal(std::string_view statistic) const {
  return kind_of(statistic) == Passage::kReturn ? std::span(&start_, 1) : targets();
}

// With the full budget the elimination is left to find its own limits.
bool MarkovTheory::can_eliminate(double budget) const {
  return budget >= kFullBudget || elimination_cost(chain_) <= budget;
}

const StateLaw& MarkovTheory::occupancy(double budget) const {
  if (occupancy_.empty()) {
    occupancy_ = mean_occupancy(chain_, start_law_, schedule_.burn_in, schedule_.steps, budget)
                     .value_or(StateLaw());
  }
  return occupancy_;
}

// Each closed class's stationary law, weighted by the chance of ending there.
std::optional<double> MarkovTheory::long_run_occupancy(double budget) const try {
  if (!can_eliminate(budget)) return {};
  if (classes_.closed_count() == 1) return mass_on(stationary(), targets_);
  std::vector<double> chances(classes_.all.size());
  if (classes_.all[classes_.index_of_state[start_]].closed) {
    chances[classes_.index_of_state[start_]] = 1;
  } else {
    const std::vector<uint32_t>& transient = absorbed().transient_states;
    const auto row = std::ranges::lower_bound(transient, start_) - transient.begin();
    auto probabilities = absorbed().probabilities.begin();
    for (std::size_t index = 0; index < chances.size(); ++index) {
      if (classes_.all[index].closed) chances[index] = (probabilities++)->begin()[row];
    }
  }
  double share = 0;
  for (const uint32_t state : targets_) {
    share += chances[classes_.index_of_state[state]] * stationary()[state];
  }
  return share;
} catch (const BadInput&) {
  return {};
}

std::optional<DiscreteLaw> MarkovTheory::finished_law(std::string_view statistic,
                                                      double budget) const {
  auto law =
      passage_law(chain_, start_law_, goal(statistic), kind_of(statistic), schedule_.steps, budget);
  if (!law || std::ranges::max(law->probabilities) == 0) return {};
  normalise(law->probabilities);
  return law;
}

std::optional<Moments> MarkovTheory::passage_moments(std::string_view statistic,
                                                     double budget) const {
  const std::span<const PassageTime> times = passage(statistic, budget);
  if (schedule_.steps == 0) {
    if (can_miss(statistic)) return Moments{HUGE_VAL, HUGE_VAL};
    return times.empty() ? std::nullopt : std::optional(times[start_].time);
  }
  if (!times.empty() && all_finish_in_time(times, schedule_.steps)) {
    return times[start_].time_given_hit;
  }
  const std::optional<DiscreteLaw> finished = finished_law(statistic, budget);
  return finished ? std::optional(moments_of(*finished)) : std::nullopt;
}

}  // namespace foata::markov
