// How often each position holds a record, and how often a descent: counts[i] and counts[n + i] for
// the entry at position i + 1.
#pragma once

#include "foata/models/permutations/code.hpp"

namespace foata {

inline constexpr uint32_t kMaxProfileSize = 1'000'000;

template <class Code>
struct CodeProfiles : ScratchSampler {
  static constexpr Shape kShape = Shape::team;

  Code code;

  explicit CodeProfiles(Code drawn) : ScratchSampler{drawn.n}, code(drawn) {}

  template <class L>
  struct State {
    uint32_t previous = 0;
  };

  uint64_t workspace_words() const { return kTileWorkspaceWords; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    using U32 = typename L::U32;
    for_each_vector(code, context, low(begin), low(end), state.previous,
                    [&](const uint32_t* codes, uint32_t first, uint32_t length) {
                      U32 steps = L::lane() + first;
                      U32 draws = L::load(codes);
                      L::add_to(context.counts + first,
                                widen(increment_if(draws == steps, U32(0U))), length);
                      U32 descents = decrement_if(L::load(codes - 1) < draws, min(steps, 1U));
                      L::add_to(context.counts + n + first, widen(descents), length);
                    });
  }
};

struct PermutationProfiles : ScratchSampler {
  template <class L>
  struct State {
    uint32_t largest = 0;
  };

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    for (uint64_t i = begin; i < end; ++i) {
      const uint32_t value = context.object[i];
      L::Single::add_to(context.counts + i, state.largest < value, 1);
      L::Single::add_to(context.counts + n + i, i > 0 && value < context.object[i - 1], 1);
      state.largest = max(state.largest, value);
    }
  }
};

}  // namespace foata
