// What is known exactly about a design. All of it is conditional on the attempt's success.
#pragma once

#include <optional>
#include <string>

#include "host/theory/sequences/design.hpp"

namespace foata::sequences {

enum class Patience {
  instant,  // some tens of milliseconds
  seconds
};

// What would take more than the patience allows is empty.
struct ExactLaw {
  bool is_flat = false;           // by construction or by symmetry; `positions` is then not needed
  std::vector<double> positions;  // P(s_t = k) at t K + k
  std::vector<double> pairs;      // the mean number of times that j follows i, at i K + j
  std::optional<double> success;  // of an attempt
  std::optional<double> entropy;  // in nats
  std::optional<double> deviation;  // the largest |P(s_t = k) - N_k / N|

  // By kind; empty if unknown.
  std::vector<double> marginal(const Counts& counts, uint32_t position) const;
};

ExactLaw exact_law(const Design& design, Patience patience);

struct SequenceCount {
  double natural_log = 0;
  std::optional<std::string> decimal;
};

// Of the valid sequences, or of those whose ends differ too. There must be one.
std::optional<SequenceCount> count_sequences(const Counts& counts, bool is_ring, Patience patience);

}  // namespace foata::sequences
