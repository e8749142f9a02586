// The communicating classes of a chain: the strong components of its graph, in linear time.
//
// A class is closed if no edge leaves it. Its period is the gcd of h(u) + 1 - h(v) over its edges
// u -> v, h being the breadth-first depth inside it. Only the graph matters, so nothing here has a
// tolerance.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"

namespace foata::markov {

struct StateClass {
  std::vector<std::uint32_t> states;  // increasing
  bool closed = false;
  std::uint32_t period = 0;  // 0 for a lone state without a loop
};

struct Classes {
  std::vector<StateClass> all;  // by least state
  std::vector<std::uint32_t> index_of_state;

  std::size_t closed_count() const;

  // Irreducible and aperiodic: some power of the matrix is positive everywhere.
  bool strongly_mixing() const;

  // The law at time t tends to the same limit from every start.
  bool has_unique_limit() const;
};

Classes classify(const Chain& chain);

enum class Role : std::uint8_t {
  kTarget,
  kTrap,  // in a closed class that holds no target
  kUndecided,
};

// The role of each state for a path that seeks the targets. With probability 1 the path leaves the
// undecided states. Throws BadInput if there is no target, or if one is not a state.
std::vector<Role> roles_for(const Chain& chain, std::span<const std::uint32_t> targets);

}  // namespace foata::markov
