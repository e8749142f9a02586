// A law on the sequences that use N_k copies of each kind k and have no two equal neighbours.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "foata/models/sequences/rule.hpp"

namespace foata::sequences {

// By kind, from 0. None is 0.
using Counts = std::vector<uint32_t>;

inline uint32_t items_in(const Counts& counts) { return std::reduce(counts.begin(), counts.end()); }

inline bool are_equal(const Counts& counts) {
  return std::ranges::adjacent_find(counts, std::not_equal_to{}) == counts.end();
}

enum class Family { uniform, flat, ring, rule, reinsertion };

// The counts allow the law: 2 max N_k <= N + 1, and <= N for flat and ring.
struct Design {
  Counts counts;
  Family family = Family::uniform;
  Rule rule;
  // For flat: a sequence has the product over t of entry t K + s_t as its weight.
  std::vector<double> position_weights;

  uint32_t kinds() const { return low(counts.size()); }
  uint32_t items() const { return items_in(counts); }
  bool can_fail() const { return family == Family::rule && !rule.is_guarded; }
};

}  // namespace foata::sequences
