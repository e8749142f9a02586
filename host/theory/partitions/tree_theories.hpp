// What is known about each statistic of the Aldous chain and of its Poissonized forms.
#pragma once

#include "host/theory/partitions/tabled_theory.hpp"

namespace foata {

struct FirstTree {
  std::uint32_t leaves = 0;
  bool is_comb = false;  // or else uniform
};

TabledTheory aldous_theory(const FirstTree& start, std::uint64_t steps);
// A leaf dies at rate 2.
TabledTheory poissonized_tree_theory(const FirstTree& start, double time);

// On the clock tau, until so few leaves are left.
inline constexpr std::uint32_t kLastLeaves = 4;
TabledTheory depoissonized_tree_theory(const FirstTree& start, double time);

}  // namespace foata
