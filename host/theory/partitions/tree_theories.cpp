#include "host/theory/partitions/tree_theories.hpp"

#include <cmath>

#include "host/theory/partitions/poissonized_count.hpp"
#include "host/theory/partitions/uniform_tree.hpp"

namespace foata {
namespace {

using uniform_tree::kBalancedShare;

KnownTable uniform_table(std::uint64_t n) {
  return {{"cherries",
           {[=] { return uniform_tree::cherries(n); },
            [=] { return uniform_tree::cherries_law(n); }, kQuickLinear, kMostLinear}},
          {"sackin", {[=] { return uniform_tree::sackin(n); }}},
          {"height", {{}, [=] { return uniform_tree::height_law(n); }, 500, 10'000}},
          {"smaller_side",
           {{}, [=] { return uniform_tree::smaller_side_law(n); }, kQuickLinear, kMostLinear}},
          {"quartets", {[=] {
             return n < 4 ? Moments{0, 0} : Moments{kBalancedShare};
           }}}};
}

BirthDeathLaw count_of(const FirstTree& start) { return {static_cast<double>(start.leaves), -0.5}; }

}  // namespace

// The share of balanced quartets, less its usual value, is an eigenfunction of the chain.
TabledTheory aldous_theory(const FirstTree& start, std::uint64_t steps) {
  if (!start.is_comb || start.leaves < 4) return {uniform_table(start.leaves), start.leaves};
  KnownTable table;
  table["quartets"].moments_at = [n = static_cast<double>(start.leaves)](double time) {
    return Moments{kBalancedShare * (1 - decay(20 / (n * (2 * n - 3)), time))};
  };
  return {table, start.leaves, static_cast<double>(steps)};
}

TabledTheory poissonized_tree_theory(const FirstTree& start, double time) {
  return {count_table(count_of(start), "leaves", 2), start.leaves, time};
}

// A death leaves the mean of that eigenfunction as it is, and births shrink it at rate 10 on this
// clock, whatever the size.
TabledTheory depoissonized_tree_theory(const FirstTree& start, double time) {
  const bool never_stops = stays_above(count_of(start), kLastLeaves, time);
  KnownTable table;
  if (never_stops) table["leaves"] = depoissonized_size(count_of(start));
  if (start.leaves >= kLastLeaves && (never_stops || !start.is_comb)) {
    table["quartets"].moments_at = [=](double tau) {
      return Moments{kBalancedShare * (start.is_comb ? -std::expm1(-10 * tau) : 1)};
    };
  }
  return {table, start.leaves, time};
}

}  // namespace foata
