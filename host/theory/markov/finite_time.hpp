// The law of a chain after finitely many steps, rho_t = rho_0 P^t.
//
// A job is done by sparse steps or by repeated squaring of the dense matrix, whichever costs less.
// Stepping ends early once the law repeats to rounding, with any period.
//
// Each function has a budget in multiply-adds, and returns nothing if the job would exceed it. It
// cannot be known in advance when a law will settle, so a job that is too long on paper first gets
// kTrialShare of the budget to do so.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/transport.hpp"

namespace foata::markov {

inline constexpr double kTrialShare = 0.125;

// Bounds on memory, whatever the budget.
inline constexpr std::uint32_t kMostStatesToSquare = 4096;
inline constexpr double kMostProbabilitiesHeld = 2e7;

// Each throws BadInput: if the times decrease, and unless burn_in < steps.
void require_times_in_order(std::span<const std::uint64_t> times);
void require_steps_after_burn_in(std::uint64_t burn_in, std::uint64_t steps);

std::optional<StateLaw> law_at(const Chain& chain, const StateLaw& start, std::uint64_t time,
                               double budget);

std::optional<std::vector<StateLaw>> laws_at(const Chain& chain, const StateLaw& start,
                                             std::span<const std::uint64_t> times, double budget);

// The times first..first + count - 1, over which laws are averaged.
struct Window {
  std::uint64_t first = 0;
  std::uint64_t count = 1;

  std::uint64_t last() const { return first + count - 1; }
};

std::optional<StateLaw> mean_law(const Chain& chain, const StateLaw& start, Window window,
                                 double budget);

// The mean share of the times burn_in + 1..steps spent in each state.
std::optional<StateLaw> mean_occupancy(const Chain& chain, const StateLaw& start,
                                       std::uint64_t burn_in, std::uint64_t steps, double budget);

}  // namespace foata::markov
