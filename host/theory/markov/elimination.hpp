// Linear systems in I - Q, where Q is the block of a chain on a set of states that it must leave.
//
// States are eliminated one by one: each step into k is rerouted to where k moves next. The pivot
// 1 - Q(k, k) is taken as the sum of the other entries of its row (Grassmann, Taksar and Heyman,
// 1985), so nothing is subtracted and every component of a solution keeps its relative accuracy.
// The next state is the one with the least product of in- and out-degree (Markowitz, 1957), until
// the remaining core is dense.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/theory/markov/chain.hpp"
#include "host/theory/markov/magnitude.hpp"
#include "host/theory/markov/sparse_row.hpp"

namespace foata::markov {

// A chain is refused with BadInput unless its core is on course to come down to kLargestCore states
// within these numbers of new entries and of multiply-adds.
inline constexpr std::uint32_t kLargestCore = 4096;
inline constexpr std::uint64_t kMostFill = 10'000'000;
inline constexpr std::uint64_t kMostSparseWork = 400'000'000;

// Vectors have an entry for every state of the chain. Those outside the set are ignored in an
// argument and are 0 in a result.
class Elimination {
 public:
  // From each state inside, some state outside must be reachable.
  Elimination(const Chain& chain, const std::vector<bool>& inside);

  // (I - Q)^-1 reward: from each start, the mean reward collected before leaving.
  std::vector<Magnitude> total_reward(std::vector<Magnitude> reward) const;

  // start (I - Q)^-1: the mean number of visits to each state before leaving.
  std::vector<Magnitude> visits(std::vector<Magnitude> start) const;

  // The multiply-adds in one solution.
  std::size_t solution_cost() const { return pivots_.size() + links_.size(); }

 private:
  class Remainder;

  // A state, as the chain stood at its turn.
  struct Pivot {
    std::uint32_t state = 0;
    Magnitude moving;
    std::size_t first_inward = 0;   // the steps into it
    std::size_t first_outward = 0;  // where it goes, given that it moves
    std::size_t end = 0;
  };

  void record(std::uint32_t state, Magnitude moving, std::span<const Link> steps_in,
              std::span<const Link> steps_out);
  void eliminate_core(Remainder& remainder);

  std::span<const Link> inward(const Pivot& pivot) const;
  std::span<const Link> outward(const Pivot& pivot) const;

  std::uint32_t outside_;  // stands for all states outside the set
  std::vector<Pivot> pivots_;
  std::vector<Link> links_;
};

}  // namespace foata::markov
