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
struct TableWalk {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;

  uint32_t n;
  uint32_t kinds;
  uint32_t full_counts;  // where the nodes of the full counts start

  template <class L>
  struct State {
    typename L::U32 nodes = 0U;  // where those of r start
    typename L::U32 last = 0U;
  };

  uint64_t steps() const { return n; }
  uint64_t workspace_words() const { return 0; }
  constexpr uint32_t node_words() const { return kWordsPerBound * (kinds < 2 ? 0 : kinds - 2); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) state = {full_counts, kinds};
    for (uint32_t position = low(begin); position < end; position += 4) {
      auto words = context.stream.block(Purpose::leading_bits, position / 4);
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        if (position + k < end) step(context, state, position + k, low(words[k]));
      }
    }
  }

  template <class C, class S>
  FOATA_INLINE Values<typename C::Lanes::U64, 0> finish(const C& /*context*/,
                                                        const S& /*state*/) const {
    return {};
  }

 private:
  // WordReader::among, with a sample to each lane.
  template <class C, class S, class U32>
  FOATA_INLINE void step(const C& context, S& state, uint32_t position, U32 word) const {
    const uint32_t bounds = kinds - (position == 0 ? 1 : 2);
    U32 node = state.nodes + state.last * node_words();
    U32 leading = word >> 1;
    U32 outcome = 0U;
    U32 least_difference = 1U;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < bounds; ++k) {
      U32 bound = gather(context.tables + k, node);
      outcome = increment_if(bound < leading, outcome);
      least_difference = min(least_difference, bound ^ leading);
    }
    for_each_lane(least_difference == 0U, [&](uint32_t lane) {
      WordReader reader(context.stream.of_lane(lane), position);
      outcome =
          with_lane(outcome, lane, reader.among(context.tables + lane_of(node, lane), bounds));
    });
    state.last = decrement_if(outcome < state.last, outcome + 1U);
    state.nodes = state.nodes - gather(context.tables, state.last);
    C::Lanes::store_in_object(context, position, state.last + 1U);
  }
};

}  // namespace foata::sequences
