// Sequences with no equal neighbours, item by item from a table of probabilities.
//
// With remaining counts r and last kind l, the next kind k has weight w(k) B(r - e_k, k), where B
// sums the weights of all the ways to finish. The walk never fails. Weights of 1 give the uniform
// law, and fitted ones the flat law of greatest entropy. A sample costs K N steps, and the table
// K^2 (N_1 + 1) ... (N_K + 1) bounds.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/core/word_reader.hpp"

namespace foata::sequences {

// The tables hold, for each kind, the distance in words from r to r - e_k. Then comes a node for
// each (r, l), with the bounds of the K - 1 kinds other than l, and last the node of the start,
// which offers all K.
struct TableWalk : ScratchSampler {
  uint32_t kinds;
  uint32_t full_counts;  // where the nodes of the full counts start

  template <class L>
  struct State {
    uint32_t used = 0;  // the distance from the full counts to r
    uint32_t last = 0;
  };

  constexpr uint32_t node_words() const { return kWordsPerBound * (kinds < 2 ? 0 : kinds - 2); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    WordReader reader(context.stream, begin);
    const uint32_t* distances = context.tables;
    const uint32_t* nodes = context.tables + full_counts - state.used;
    uint32_t last = begin == 0 ? kinds : state.last;
    uint32_t bounds = begin == 0 ? kinds - 1 : kinds - 2;
    for (uint64_t position = begin; position < end; ++position) {
      const uint32_t outcome = reader.among(nodes + last * node_words(), bounds);
      last = increment_if(outcome >= last, outcome);
      nodes -= distances[last];
      bounds = kinds - 2;
      context.object[position] = last + 1;
    }
    state = {static_cast<uint32_t>(context.tables + full_counts - nodes), last};
  }
};

}  // namespace foata::sequences
