#include "host/theory/sequences/exact_law.hpp"

#include <cmath>

#include "host/theory/sequences/insertion_table.hpp"
#include "host/theory/sequences/lattice.hpp"

namespace foata::sequences {
namespace {

struct Budget {
  double lattice_steps;
  uint64_t insertion_entries;
  double multiplications;
};

constexpr Budget budget_of(Patience patience) {
  return patience == Patience::instant ? Budget{0x1p21, uint64_t{1} << 20, 3e7}
                                       : Budget{0x1p26, 16 * kMostInsertionEntries, 1e10};
}

// Adds the marginals and pair counts of the walk, which is taken with probability `share`, and
// returns its entropy times that.
double add_walk(const Lattice& lattice, const Walk& walk, double share, ExactLaw& law) {
  const uint32_t kinds = lattice.kinds();
  law.positions.resize(widen(lattice.items()) * kinds);
  law.pairs.resize(widen(kinds) * kinds);
  std::vector<double> reached(lattice.start());
  std::vector<double> next(kinds);
  double entropy = 0;
  const auto leave = [&](uint32_t state, uint32_t last, double mass) {
    if (mass == 0) return;
    walk.next_kind(state, last, next);
    for (uint32_t k = 0; k < kinds; ++k) {
      if (next[k] == 0) continue;
      const double flow = mass * next[k];
      reached[lattice.node_after(state, k)] += flow;
      law.positions[lattice.position(state) * kinds + k] += flow;
      if (last < kinds) law.pairs[last * kinds + k] += flow;
      entropy -= flow * std::log(next[k]);
    }
  };
  leave(lattice.full(), kinds, share);
  for (uint32_t state = lattice.full() - 1; state > 0; --state) {
    for (uint32_t k = 0; k < kinds; ++k) leave(state, k, reached[lattice.node(state, k)]);
  }
  return entropy;
}

void analyse_line(const Design& design, ExactLaw& law) {
  const Lattice lattice(design.counts);
  const Walk walk(lattice, step_weights(design, lattice));
  law.entropy = add_walk(lattice, walk, 1, law);
  if (design.can_fail()) law.success = std::min(walk.total_weight(), 1.0);
}

// Given its first kind, a ring is a uniform sequence that ends in another.
void analyse_ring(const Design& design, ExactLaw& law) {
  const Lattice lattice(design.counts);
  for (uint32_t first = 0; first < design.kinds(); ++first) {
    const Walk walk(lattice, [&](uint32_t state, uint32_t /*last*/, std::span<double> weights) {
      std::ranges::fill(weights, state == lattice.full() ? 0 : 1);
      weights[first] = lattice.position(state) + 1 == lattice.items() ? 0 : 1;
    });
    add_walk(lattice, walk, static_cast<double>(design.counts[first]) / lattice.items(), law);
  }
}

std::vector<double> symmetric_pairs(uint32_t kinds, uint32_t items) {
  std::vector<double> pairs(widen(kinds) * kinds, (items - 1.0) / max(kinds * (kinds - 1), 1U));
  for (uint32_t k = 0; k < kinds; ++k) pairs[k * kinds + k] = 0;
  return pairs;
}

double deviation_from_flat(const Design& design, const std::vector<double>& positions) {
  const double items = design.items();
  double largest = 0;
  for (std::size_t cell = 0; cell < positions.size(); ++cell) {
    const double flat = design.counts[cell % design.kinds()] / items;
    largest = std::max(largest, std::abs(positions[cell] - flat));
  }
  return largest;
}

std::optional<double> log_count(const InsertionTable& table, Patience patience) {
  if (table.entries() > budget_of(patience).insertion_entries) return std::nullopt;
  return table.log_count();
}

}  // namespace

std::vector<double> ExactLaw::marginal(const Counts& counts, uint32_t position) const {
  std::vector<double> probabilities;
  const double items = items_in(counts);
  for (std::size_t k = 0; k < counts.size() && (is_flat || !positions.empty()); ++k) {
    probabilities.push_back(is_flat ? counts[k] / items : positions[position * counts.size() + k]);
  }
  return probabilities;
}

ExactLaw exact_law(const Design& design, Patience patience) {
  const bool is_ring = design.family == Family::ring;
  // Every method treats kinds of equal counts alike.
  const bool is_symmetric = are_equal(design.counts);
  ExactLaw law{.is_flat = is_symmetric || is_ring || design.family == Family::flat};
  if (!design.can_fail()) law.success = 1;

  const double steps = lattice_steps(design.counts) * (is_ring ? design.kinds() : 1);
  // The fit of a flat law has already cost many such passes.
  if (steps <= budget_of(patience).lattice_steps || design.family == Family::flat) {
    if (is_ring) {
      analyse_ring(design, law);
    } else if (design.family != Family::reinsertion) {
      analyse_line(design, law);
    }
  }
  if (is_symmetric) law.pairs = symmetric_pairs(design.kinds(), design.items());
  if (is_ring || design.family == Family::uniform) {
    law.entropy = log_count(InsertionTable(design.counts, is_ring), patience);
  }
  if (law.is_flat) {
    law.deviation = 0;
  } else if (!law.positions.empty()) {
    law.deviation = deviation_from_flat(design, law.positions);
  }
  return law;
}

std::optional<SequenceCount> count_sequences(const Counts& counts, bool is_ring,
                                             Patience patience) {
  const InsertionTable table(counts, is_ring);
  const std::optional<double> natural_log = log_count(table, patience);
  if (!natural_log) return std::nullopt;
  SequenceCount count{*natural_log};
  if (table.count_cost() <= budget_of(patience).multiplications) count.decimal = table.count();
  return count;
}

}  // namespace foata::sequences
