// What is known about a model of permutations, as a table by statistic.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "host/theory/permutations/enumeration.hpp"
#include "host/theory/theory.hpp"

namespace foata {

// Each function is empty where nothing is known, and runs only when its answer is asked for.
struct StatisticFacts {
  std::function<Moments()> moments;
  std::function<DiscreteLaw()> law;
  Effort law_effort = Effort::quick;
  std::function<std::vector<LimitLaw>()> limits;
};

using FactTable = std::map<std::string_view, StatisticFacts>;

struct PermutationFacts {
  std::uint64_t n = 1;
  std::uint32_t predictor_bits = 1;
  Weight weight;
  FactTable statistics;

  // By the size of the grid.
  std::function<GridMass(std::uint32_t)> expected_grid;
  std::function<Effort(std::uint32_t)> grid_effort;
  std::function<Permuton(std::uint32_t)> permuton;
};

// Adds what holds for every model: statistics that are constant or follow from others, and for
// a small n any law by enumeration.
std::unique_ptr<Theory> make_theory(PermutationFacts facts);

}  // namespace foata
