// Shuffle and reinsert, which is neither uniform nor flat.
//
// Shuffle all copies and shrink each run to one; the others form a pool. Then move a uniform pooled
// copy to a uniform gap with no neighbour of its kind, until the pool is empty. In a word of length
// L with c copies of that kind there are L + 1 - 2 c such gaps. A copy that has none would only go
// back to the pool, so it is left out of the draw. A sample costs up to N^2 / 2 moves.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/core/word_reader.hpp"

namespace foata::sequences {

// The tables hold the counts, and the workspace the pool's.
struct Reinsertion : ScratchSampler {
  uint32_t kinds;

  template <class L>
  struct State {
    uint64_t draws = 0;
    uint32_t length = 0;
  };

  // A copy moves up to N letters, so in a long word it counts as several steps.
  constexpr uint32_t steps_per_copy() const { return divide_up(n, 64U); }
  uint64_t steps() const { return uint64_t{n} * steps_per_copy(); }
  uint64_t workspace_words() const { return kinds; }

  template <class S>
  FOATA_INLINE bool is_over(const S& state) const {
    return state.length == n;
  }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    WordReader reader(context.stream, state.draws);
    if (begin == 0) {
      shuffle(context, reader);
      state.length = shrink_runs(context);
    }
    uint64_t copies = end / steps_per_copy() - begin / steps_per_copy();
    for (; copies > 0 && !is_over(state); --copies) reinsert(context, state.length++, reader);
    state.draws = reader.draws();
  }

 private:
  template <class C, class Reader>
  FOATA_INLINE void shuffle(const C& context, Reader& reader) const {
    uint32_t length = 0;
    for (uint32_t kind = 0; kind < kinds; ++kind) {
      for (const uint32_t end = length + context.tables[kind]; length < end; ++length) {
        const uint32_t place = reader.below(length + 1);
        context.object[length] = place < length ? context.object[place] : 0;
        context.object[place] = kind + 1;
      }
    }
  }

  template <class C>
  FOATA_INLINE uint32_t shrink_runs(const C& context) const {
    uint32_t length = 0;
    uint32_t previous = 0;
    for (uint32_t k = 0; k < n; ++k) {
      const uint32_t letter = context.object[k];
      context.object[length] = letter;
      context.workspace[letter - 1] += letter == previous;
      length += letter != previous;
      previous = letter;
    }
    return length;
  }

  template <class C, class Reader>
  FOATA_INLINE void reinsert(const C& context, uint32_t length, Reader& reader) const {
    const auto free_gaps = [&](uint32_t kind) {
      return length + 1 - 2 * (context.tables[kind] - context.workspace[kind]);
    };
    const auto movable = [&](uint32_t kind) {
      return free_gaps(kind) > 0 ? context.workspace[kind] : 0;
    };
    uint32_t copies = 0;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < kinds; ++k) copies += movable(k);
    uint32_t kind = 0;
    for (uint32_t rank = reader.below(copies); rank >= movable(kind); ++kind) rank -= movable(kind);

    // Gaps count from the end, so that the search also makes room.
    uint32_t to_pass = reader.below(free_gaps(kind)) + 1;
    uint32_t gap = length;
    for (uint32_t after = 0; gap > 0; --gap) {
      const uint32_t before = context.object[gap - 1];
      to_pass -= (before != kind + 1) & (after != kind + 1);
      if (to_pass == 0) break;
      context.object[gap] = after = before;
    }
    context.object[gap] = kind + 1;
    --context.workspace[kind];
  }
};

}  // namespace foata::sequences
