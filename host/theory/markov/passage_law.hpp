// The law of the time T of a first passage to a set of targets, up to a horizon.
//
// Mass is stepped forward and removed on meeting a target; what is removed at time t is P(T = t).
// Budgets work as in finite_time.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "host/theory/law.hpp"
#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/hitting.hpp"
#include "host/theory/markov/transport.hpp"

namespace foata::markov {

// A bound on memory, whatever the budget.
inline constexpr std::uint64_t kLongestPassageLaw = std::uint64_t{1} << 24;

// P(T = t) from t = 0, which may sum to less than 1. It ends before the horizon if all later terms
// are below the range of a double.
std::optional<DiscreteLaw> passage_law(const Chain& chain, const StateLaw& start,
                                       std::span<const std::uint32_t> targets, Passage passage,
                                       std::uint64_t horizon, double budget);

// P(T <= t) at positive times in order, which squaring can find for horizons too long to list.
std::optional<std::vector<double>> finished_by(const Chain& chain, const StateLaw& start,
                                               std::span<const std::uint32_t> targets,
                                               Passage passage, std::vector<std::uint64_t> times,
                                               double budget);

}  // namespace foata::markov
