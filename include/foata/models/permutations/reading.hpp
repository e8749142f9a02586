// Feeds the entries of a permutation, from left to right, to a statistic.
//
// Such a `Reader` has kValues, kNeedsRanks, State<L>, take(state, entry) and finish(state). It is
// written once, and reads a random code on SIMD lanes, a stored code, or a stored permutation.
#pragma once

#include "foata/models/permutations/code.hpp"
#include "foata/models/permutations/count_tree.hpp"

namespace foata {

// Any entry but the first.
template <class L>
struct Entry {
  uint32_t step;
  typename L::Mask is_ascent;
  typename L::Mask is_record;
  typename L::Mask is_minimum;
  typename L::U32 smaller_before;  // from a permutation, only if the reader needs ranks
  uint32_t value = 0;              // only from a permutation
};

template <class L>
FOATA_INLINE Entry<L> entry_of_code(uint32_t step, typename L::U32 previous, typename L::U32 code) {
  return {step, previous < code, code == step, code == 0U, code};
}

template <class Code, class Reader>
struct ReadCode {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = Reader::kValues;

  Code code;
  Reader reader;

  template <class L>
  struct State {
    typename Reader::template State<L> read;
    typename L::U32 previous = 0U;
  };

  uint64_t steps() const { return code.n; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    take_blocks(code, context.stream, begin, end, *this, state);
  }

  template <class Method, class L, class Draws>
  FOATA_INLINE void take_block(Method /*method*/, State<L>& state, uint32_t first,
                               const Draws& draws, uint32_t count) const {
    FOATA_UNROLL
    for (uint32_t k = 0; k < Method::kSteps; ++k) {
      if (k >= count) continue;
      if (k > 0 || first > 0)
        reader.take(state.read, entry_of_code<L>(first + k, state.previous, draws[k]));
      state.previous = draws[k];
    }
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& /*context*/, const State<L>& state) const {
    return reader.finish(state.read);
  }
};

template <class Reader>
struct ReadObject : ScratchSampler {
  static constexpr uint32_t kValues = Reader::kValues;

  Reader reader;
  bool holds_code = false;

  template <class L>
  struct State {
    typename Reader::template State<Solo> read;
    uint32_t smallest = 0;
    uint32_t largest = 0;
  };

  uint64_t workspace_words() const {
    return Reader::kNeedsRanks && !holds_code ? count_tree_words(n) : 0;
  }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    const auto object = context.object;
    const uint32_t first = max(low(begin), 1U);
    if (holds_code) {
      for (uint32_t i = first; i < end; ++i)
        reader.take(state.read, entry_of_code<Solo>(i, object[i - 1], object[i]));
      return;
    }
    const CountTree<L> seen(context.workspace, n);
    const auto rank = [&](uint32_t value) {
      return Reader::kNeedsRanks ? seen.insert(value - 1) : 0;
    };
    if (begin == 0) rank(state.smallest = state.largest = object[0]);
    for (uint32_t i = first; i < end; ++i) {
      const uint32_t value = object[i];
      reader.take(state.read, Entry<Solo>{i, object[i - 1] < value, state.largest < value,
                                          value < state.smallest, rank(value), value});
      state.smallest = min(state.smallest, value);
      state.largest = max(state.largest, value);
    }
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& /*context*/, const State<L>& state) const {
    return reader.finish(state.read);
  }
};

}  // namespace foata
