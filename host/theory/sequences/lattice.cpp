#include "host/theory/sequences/lattice.hpp"

namespace foata::sequences {
namespace {

StepWeights rule_probabilities(const Design& design, const Lattice& lattice) {
  return [&design, &lattice, remaining = design.counts](uint32_t state, uint32_t last,
                                                        std::span<double> weights) mutable {
    for (uint32_t k = 0; k < design.kinds(); ++k) {
      remaining[k] = state / lattice.stride(k) % (design.counts[k] + 1);
    }
    const RuleWeights rule(design.rule, design.kinds(), design.counts.data(), remaining.data(),
                           last);
    for (uint32_t k = 0; k < design.kinds(); ++k) {
      weights[k] = rule.total() > 0 ? rule(k) / rule.total() : 0;
    }
  };
}

}  // namespace

double lattice_steps(const Counts& counts) {
  auto steps = static_cast<double>(counts.size() * counts.size());
  for (const uint32_t count : counts) steps *= count + 1;
  return steps;
}

Lattice::Lattice(const Counts& counts) : positions_{items_in(counts)}, present_{0} {
  for (const uint32_t count : counts) {
    const uint32_t kind = kinds();
    const uint32_t stride = strides_.emplace_back(states());
    for (uint32_t state = 0; state < stride * count; ++state) {
      positions_.push_back(positions_[state] - 1);
      present_.push_back(present_[state] | (1U << kind));
    }
  }
}

StepWeights step_weights(const Design& design, const Lattice& lattice) {
  if (design.family == Family::rule) return rule_probabilities(design, lattice);
  return [&design, &lattice](uint32_t state, uint32_t /*last*/, std::span<double> weights) {
    const uint32_t first = lattice.position(state) * lattice.kinds();
    for (uint32_t k = 0; k < weights.size(); ++k) {
      weights[k] = design.family == Family::flat ? design.position_weights[first + k] : 1;
    }
  };
}

Walk::Walk(const Lattice& lattice, StepWeights weights)
    : lattice_(lattice), weights_(std::move(weights)), completions_(lattice.start() + 1, 1) {
  std::vector<double> scratch(lattice.kinds());
  for (uint32_t state = 1; state < lattice.full(); ++state) {
    for (uint32_t last = 0; last < lattice.kinds(); ++last) {
      completions_[lattice.node(state, last)] = weigh(state, last, scratch);
    }
  }
  completions_.back() = weigh(lattice.full(), lattice.kinds(), scratch);
}

void Walk::next_kind(uint32_t state, uint32_t last, std::span<double> probabilities) const {
  const double total = weigh(state, last, probabilities);
  if (total == 0) return;
  for (double& probability : probabilities) probability /= total;
}

double Walk::weigh(uint32_t state, uint32_t last, std::span<double> weights) const {
  if (state > 0) weights_(state, last, weights);
  double total = 0;
  for (uint32_t k = 0; k < weights.size(); ++k) {
    const bool is_allowed = k != last && lattice_.has(state, k);
    weights[k] = is_allowed ? weights[k] * completions_[lattice_.node_after(state, k)] : 0;
    total += weights[k];
  }
  return total;
}

}  // namespace foata::sequences
