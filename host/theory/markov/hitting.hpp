// Where and when a chain is absorbed, and when it first meets a set of targets.
//
// With Q the block of the chain on the states still under way, the probability u of reaching a set
// solves (I - Q) u = P(one step into it). For the time T taken, (I - Q)^-1 u = E[T; reached] and
// (I - Q)^-2 u = E[T (T + 1) / 2; reached]. The limits of elimination.hpp apply. A result beyond
// the range of a double is 0 or infinite.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/theory/law.hpp"
#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/classes.hpp"

namespace foata::markov {

// Each closed class takes one solution over all states; more work in all is refused with BadInput.
inline constexpr std::uint64_t kMostAbsorptionWork = 500'000'000;

struct Absorption {
  std::vector<std::uint32_t> transient_states;     // increasing
  std::vector<double> mean_steps;                  // by transient state
  std::vector<std::vector<double>> probabilities;  // by closed class, then by transient state
};

Absorption absorption(const Chain& chain, const Classes& classes);

// A path that starts on a target hits at time 0, but returns at time 1 at the earliest. From any
// other start the two times agree.
enum class Passage : std::uint8_t { kHitting, kReturn };

struct PassageTime {
  double probability = 0;
  double miss_probability = 0;  // 1 - probability, with digits of its own
  bool certain = false;
  Moments time;                           // both infinite unless certain
  std::optional<Moments> time_given_hit;  // empty if no target can be reached
};

// From each state.
std::vector<PassageTime> passage_times(const Chain& chain, std::span<const std::uint32_t> targets,
                                       Passage passage);

}  // namespace foata::markov
