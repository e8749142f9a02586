// Every vector r of remaining counts, and weighted walks from the full counts down to 0.
#pragma once

#include <span>

#include "host/theory/sequences/design.hpp"

namespace foata::sequences {

// K^2 (N_1 + 1) ... (N_K + 1): the steps between all (r, last kind), and so the cost of a pass.
double lattice_steps(const Counts& counts);

// A state is r in mixed radix, so every step leads to a smaller one. At most 32 kinds.
class Lattice {
 public:
  explicit Lattice(const Counts& counts);

  uint32_t kinds() const { return low(strides_.size()); }
  uint32_t items() const { return positions_.front(); }
  uint32_t states() const { return low(positions_.size()); }
  uint32_t full() const { return states() - 1; }
  uint32_t stride(uint32_t kind) const { return strides_[kind]; }

  // Of the next item, from 0.
  uint32_t position(uint32_t state) const { return positions_[state]; }
  bool has(uint32_t state, uint32_t kind) const { return ((present_[state] >> kind) & 1) != 0; }

  // A node is a state and the last kind. The start is the full state with `kinds()` as that kind.
  uint32_t node(uint32_t state, uint32_t last) const { return state * kinds() + last; }
  uint32_t start() const { return node(full(), kinds()); }
  uint32_t node_after(uint32_t state, uint32_t kind) const {
    return node(state - stride(kind), kind);
  }

 private:
  std::vector<uint32_t> strides_;
  std::vector<uint32_t> positions_;
  std::vector<uint32_t> present_;  // a bit for each kind that has copies left
};

// Fills in a weight for each kind; those of the kinds that are not allowed are ignored.
using StepWeights = std::function<void(uint32_t state, uint32_t last, std::span<double> weights)>;

// For the uniform, flat and rule families. The arguments must outlive the result.
StepWeights step_weights(const Design& design, const Lattice& lattice);

// The law that gives a valid sequence the product of its steps' weights, up to a constant.
class Walk {
 public:
  Walk(const Lattice& lattice, StepWeights weights);

  // Of all valid sequences: their number if the weights are 1, and the chance of success if they
  // are probabilities.
  double total_weight() const { return completions_.back(); }

  // The law of the next kind; all 0 if no sequence can be finished from here.
  void next_kind(uint32_t state, uint32_t last, std::span<double> probabilities) const;

 private:
  double weigh(uint32_t state, uint32_t last, std::span<double> weights) const;

  const Lattice& lattice_;
  StepWeights weights_;
  std::vector<double> completions_;  // by node
};

}  // namespace foata::sequences
