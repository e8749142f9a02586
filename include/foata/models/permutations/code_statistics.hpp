// Records, descents, inversions and first value, straight from the code: a few operations a step,
// and no permutation.
//
//   record at step i:   d_i = i
//   descent at step i:  d_i <= d_(i-1)
//   inversions:         the sum of i - d_i
//   first value:        its rank among the entries so far rises when d_i is below that rank
#pragma once

#include "foata/models/permutations/code.hpp"

namespace foata {

// The three statistics that are sums over the steps, for any share of the steps.
template <class L>
struct CodeSums {
  using U32 = typename L::U32;
  using U64 = typename L::U64;

  U32 records = 0U;
  U32 ascents = 0U;
  U64 total = uint64_t{0};  // of the d_i

  FOATA_INLINE void count(U32 step, U32 previous, U32 code) {
    records = increment_if(code == step, records);
    ascents = increment_if(previous < code, ascents);
  }
};

template <class U64>
FOATA_INLINE Values<U64, 4> four_statistics(uint64_t n, U64 records, U64 ascents, U64 total,
                                            U64 first) {
  return {records, (n - 1) - ascents, n * (n - 1) / 2 - total, first};
}

template <class U32>
FOATA_INLINE U32 next_rank_of_first(U32 rank, U32 code) {
  return increment_if(code < rank, rank);
}

// For many samples.
template <class Code>
struct CodeStatistics {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 4;

  Code code;

  template <class L>
  struct State {
    CodeSums<L> sums;
    typename L::U32 previous = 0U;
    typename L::U32 first = 1U;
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
    typename L::U32 block_total = 0U;
    FOATA_UNROLL
    for (uint32_t k = 0; k < Method::kSteps; ++k) {
      if (k >= count) continue;
      state.sums.count(first + k, state.previous, draws[k]);
      state.previous = draws[k];
      if (k > 0 || first > 0) state.first = next_rank_of_first(state.first, draws[k]);
      if constexpr (Method::kBelow2To28) {
        block_total = block_total + draws[k];
      } else {
        state.sums.total = state.sums.total + widen(draws[k]);
      }
    }
    state.sums.total = state.sums.total + widen(block_total);
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& /*context*/, const State<L>& state) const {
    const CodeSums<L>& sums = state.sums;
    return four_statistics(code.n, widen(sums.records), widen(sums.ascents), sums.total,
                           widen(state.first));
  }
};

// For few samples of large n: the lanes take consecutive steps of one sample.
template <class Code>
struct TeamCodeStatistics {
  static constexpr Shape kShape = Shape::team;
  static constexpr uint32_t kValues = 4;

  Code code;

  template <class L>
  struct State {
    CodeSums<L> sums;
    uint32_t previous = 0;
    uint32_t first = 1;
  };

  uint64_t steps() const { return code.n; }
  uint64_t workspace_words() const { return kTileWorkspaceWords; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    for_each_vector(code, context, low(begin), low(end), state.previous,
                    [&](const uint32_t* codes, uint32_t first, uint32_t length) {
                      take(state, codes, first, length);
                    });
  }

  template <class C, class L>
  FOATA_INLINE auto finish(const C& /*context*/, const State<L>& state) const {
    const CodeSums<L>& sums = state.sums;
    return four_statistics(code.n, L::sum(widen(sums.records)), L::sum(widen(sums.ascents)),
                           L::sum(sums.total), widen(state.first));
  }

 private:
  template <class L>
  static FOATA_INLINE void take(State<L>& state, const uint32_t* codes, uint32_t first_step,
                                uint32_t length) {
    using U32 = typename L::U32;
    const bool is_inner = length == L::kWidth && first_step != 0;
    U32 draws = L::load(codes);
    // A lane past the end sees a code of 0, which adds to no sum.
    if (!is_inner) draws = select(L::lane() < length, draws, 0U);
    state.sums.count(L::lane() + first_step, L::load(codes - 1), draws);
    state.sums.total = state.sums.total + widen(draws);

    // The rank rises by less than the width here, so the order of the steps matters only when a
    // code falls in that narrow range.
    const uint32_t surely_below = L::count(draws < state.first);
    if (is_inner && surely_below == L::count(draws < state.first + L::kWidth)) {
      state.first += surely_below;
    } else {
      for (uint32_t k = first_step == 0; k < length; ++k) {
        state.first = next_rank_of_first(state.first, codes[k]);
      }
    }
  }
};

}  // namespace foata
