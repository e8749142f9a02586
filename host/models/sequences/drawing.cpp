#include "host/models/sequences/drawing.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/theory/sequences/insertion_table.hpp"
#include "host/theory/sequences/lattice.hpp"

namespace foata::sequences {
namespace {

// Up to here a table of the uniform law is built in milliseconds, and beats insertion. Moving the
// bound changes what a seed gives.
constexpr double kMostUniformWalkSteps = 0x1p19;

// As WordReader::among reads them. An outcome of probability 0 gets no room, at either end.
void append_bounds(std::span<const double> probabilities, std::vector<uint32_t>& tables) {
  if (probabilities.empty()) return;
  const std::size_t count = probabilities.size() - 1;
  const std::size_t first = tables.size();
  tables.resize(first + kWordsPerBound * count);
  const double total = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
  double sum = 0;
  for (std::size_t k = 0; k < count && total > 0; ++k) {
    sum += probabilities[k];
    const auto bound = static_cast<uint64_t>(sum / total * 0x1p63);
    tables[first + k] = high(bound);
    tables[first + count + k] = low(bound);
  }
}

TableWalk tabulate_walk(const Design& design, std::vector<uint32_t>& tables) {
  const Lattice lattice(design.counts);
  const Walk walk(lattice, step_weights(design, lattice));
  const uint32_t kinds = design.kinds();
  TableWalk sampler{design.items(), kinds};
  const uint32_t state_words = kinds * sampler.node_words();
  sampler.full_counts = kinds + lattice.full() * state_words;
  tables.reserve(sampler.full_counts + state_words + kWordsPerBound * kinds);
  for (uint32_t k = 0; k < kinds; ++k) tables.push_back(lattice.stride(k) * state_words);

  std::vector<double> next;
  const auto append_node = [&](uint32_t state, uint32_t last) {
    next.resize(kinds);
    walk.next_kind(state, last, next);
    if (last < kinds) next.erase(next.begin() + last);
    append_bounds(next, tables);
  };
  for (uint32_t state = 0; state < lattice.states(); ++state) {
    for (uint32_t last = 0; last < kinds; ++last) append_node(state, last);
  }
  append_node(lattice.full(), kinds);
  return sampler;
}

Insertion tabulate_insertion(const Design& design, std::vector<uint32_t>& tables) {
  constexpr uint32_t kEntryWords = kPickBounds * kWordsPerBound;
  const bool is_ring = design.family == Family::ring;
  const InsertionTable table(design.counts, is_ring);
  if (table.entries() > kMostInsertionEntries) {
    throw BadInput(fmt::format(
        "exact sampling needs a table of {} entries for these counts, and may have {}, which is "
        "enough for 8000 items; draw several shorter sequences",
        table.entries(), kMostInsertionEntries));
  }
  for (const uint32_t kind : table.order()) tables.push_back(kind + 1);
  for (const uint32_t kind : table.order()) tables.push_back(design.counts[kind]);
  const std::size_t offsets = tables.size();
  tables.resize(offsets + design.items());
  tables.reserve(tables.size() + table.entries() * kEntryWords);
  table.for_each_entry([&](uint32_t row, uint32_t bad, const std::array<double, 3>& picks) {
    tables[offsets + row] = low(tables.size()) - bad * kEntryWords;
    append_bounds(picks, tables);
  });
  return {{design.items()}, design.kinds(), is_ring, table.gaps_in_all()};
}

// The mean number of attempts for a sample, from trials with a fixed seed.
double estimate_attempts(const Design& design) {
  constexpr uint32_t kSuccesses = 16;
  constexpr uint32_t kTrialSteps = 100'000'000;
  const uint32_t most_trials = std::clamp(kTrialSteps / (design.kinds() * design.items()),
                                          2 * kSuccesses, 1000 * kSuccesses);
  uint32_t successes = 0;
  for (uint32_t trials = 1; trials <= most_trials; ++trials) {
    reference::Draws draws(stream_of(0, trials));
    successes += reference::attempt_rule(design.rule, design.counts, draws).has_value();
    if (successes == kSuccesses) return static_cast<double>(trials) / kSuccesses;
  }
  throw BadInput(
      fmt::format("this --method fails too often on these counts ({} of {} trial attempts); "
                  "uniform, ring and remaining-guarded never fail",
                  most_trials - successes, most_trials));
}

Drawing::Sample follow_rule(const RuleSampler& sampler, const Counts& counts,
                            reference::Draws& draws) {
  Rule rule = sampler.rule;
  for (uint32_t failures = 0;; ++failures) {
    if (failures == sampler.most_failures) rule.is_guarded = true;
    if (auto sequence = reference::attempt_rule(rule, counts, draws)) {
      return {*std::move(sequence), failures};
    }
  }
}

}  // namespace

Drawing::Drawing(const Design& design) {
  const uint32_t items = design.items();
  const double kinds = design.kinds();
  const bool is_small = lattice_steps(design.counts) <= kMostUniformWalkSteps;
  if (design.family == Family::rule) {
    // 200 times the mean leaves a chance below 2^-64, even if the estimate is four times too low.
    const double attempts = design.can_fail() ? estimate_attempts(design) : 1;
    const auto most_failures = static_cast<uint32_t>(design.can_fail() ? 200 * attempts : 0);
    sampler = RuleSampler{{items}, design.kinds(), most_failures, design.rule};
    tables = design.counts;
    nanoseconds = attempts * items * (10 + kinds * (design.rule.uses_pair_table ? 10 : 3));
  } else if (design.family == Family::reinsertion) {
    sampler = Reinsertion{{items}, design.kinds()};
    tables = design.counts;
    nanoseconds = items * (10 + items / kinds / 2);
  } else if (design.family == Family::flat || (design.family == Family::uniform && is_small)) {
    sampler = tabulate_walk(design, tables);
    nanoseconds = items * kinds / 2;
  } else {
    sampler = tabulate_insertion(design, tables);
    nanoseconds = items * (15 + 1.5 * kinds);
  }
}

Plan Drawing::plan(const Demand& demand) const {
  Plan plan{.tables = tables};
  std::visit(
      [&](const auto& chosen) {
        plan.object_words = chosen.n;
        const double step_nanoseconds = nanoseconds / static_cast<double>(chosen.steps());
        if (chosen.kValues > 0) {
          plan.add(chosen, step_nanoseconds, demand, {"failures", "failure_rate"});
        } else {
          plan.add(chosen, step_nanoseconds);
        }
      },
      sampler);
  return plan;
}

Drawing::Sample Drawing::on_reference(const Stream<Solo>& stream) const {
  reference::Draws draws(stream);
  if (const auto* walk = std::get_if<TableWalk>(&sampler)) {
    return {reference::walk_table(*walk, tables.data(), draws)};
  }
  if (const auto* insertion = std::get_if<Insertion>(&sampler)) {
    return {reference::insert_kinds(*insertion, tables.data(), draws)};
  }
  if (const auto* rule = std::get_if<RuleSampler>(&sampler))
    return follow_rule(*rule, tables, draws);
  return {reference::shuffle_and_reinsert(tables, draws)};
}

}  // namespace foata::sequences
