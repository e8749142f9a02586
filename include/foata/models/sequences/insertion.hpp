// Exactly uniform sequences with no equal neighbours, on a line or on a ring, in polynomial time.
//
// One whole kind at a time goes into a word that may still have equal neighbours; a gap between two
// of those is bad. The m copies are cut into s runs, which fill s different gaps, j of them bad.
// Each sequence has exactly one such history. So the law is uniform if (s, j) is drawn in
// proportion to the sequences that it leads to, and the gaps and the cuts uniformly. A ring ends
// with a uniform rotation. A sample costs about K N / 2 steps, one for each gap met.
#pragma once

#include "foata/core/sampler.hpp"
#include "foata/core/word_reader.hpp"

namespace foata::sequences {

// (s, j) is drawn one gap at a time, by these outcomes, which keeps the table quadratic in N.
enum class Pick : uint32_t { stop, bad_gap, good_gap };
inline constexpr uint32_t kPickBounds = 2;

// The tables hold the kinds' numbers in the order of insertion, then their counts, then an offset
// for each length L of the word plus gaps picked i. With b bad gaps unpicked, the bounds of the
// next Pick start 4 b words after that offset, modulo 2^32.
struct Insertion : ScratchSampler {
  uint32_t kinds;
  bool is_ring;
  uint64_t gaps_in_all;

  // The word ends where the object does, and moves towards the front as copies go in.
  template <class L>
  struct State {
    uint64_t draws = 0;
    uint32_t placed_kinds = 0;
    uint32_t length = 0;  // these two as they will be once the current kind is in
    uint32_t bad_gaps = 0;

    uint32_t kind = 0;
    uint32_t copies_left = 0;
    uint32_t next_letter = 0;
    uint32_t previous = 0;
    uint32_t gaps_left = 0;
    uint32_t bad_left = 0;
    uint32_t runs_left = 0;
    uint32_t bad_runs_left = 0;
  };

  uint64_t steps() const { return gaps_in_all; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    WordReader reader(context.stream, state.draws);
    if (begin == 0) place_first_kind(context, state);
    for (uint64_t step = begin; step < end; ++step) {
      if (state.gaps_left == 0) begin_kind(context, state, reader);
      pass_gap(context.object, state, reader);
    }
    state.draws = reader.draws();
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& context, const S& state) const {
    if (is_ring) {
      const uint32_t first = WordReader(context.stream, state.draws).below(n);
      reverse(context.object, 0, first);
      reverse(context.object, first, n);
      reverse(context.object, 0, n);
    }
    return {};
  }

 private:
  template <class C, class S>
  FOATA_INLINE void place_first_kind(const C& context, S& state) const {
    state.placed_kinds = 1;
    state.length = context.tables[kinds];
    state.bad_gaps = decrement_if(!is_ring, state.length);
    for (uint32_t k = n - state.length; k < n; ++k) context.object[k] = context.tables[0];
  }

  template <class C, class S, class Reader>
  FOATA_INLINE void begin_kind(const C& context, S& state, Reader& reader) const {
    const uint32_t copies = context.tables[kinds + state.placed_kinds];
    const uint32_t* offsets = context.tables + 2 * kinds + state.length;
    uint32_t runs = 0;
    uint32_t bad = state.bad_gaps;
    for (; runs < copies; ++runs) {
      const uint32_t bounds = offsets[runs] + bad * kPickBounds * kWordsPerBound;
      const auto pick = static_cast<Pick>(reader.among(context.tables + bounds, kPickBounds));
      if (pick == Pick::stop) break;
      bad = decrement_if(pick == Pick::bad_gap, bad);
    }
    state.kind = context.tables[state.placed_kinds++];
    state.copies_left = copies;
    state.next_letter = n - state.length;
    state.previous = is_ring ? context.object[n - 1] : 0;
    state.gaps_left = increment_if(!is_ring, state.length);
    state.bad_left = state.bad_gaps;
    state.runs_left = runs;
    state.bad_runs_left = state.bad_gaps - bad;
    state.length += copies;
    state.bad_gaps = bad + copies - runs;
  }

  // The gap before the next letter. Gaps and cuts are taken with probability wanted / left, which
  // makes each subset uniform.
  template <class A, class S, class Reader>
  FOATA_INLINE void pass_gap(A word, S& state, Reader& reader) const {
    const uint32_t letter = state.next_letter < n ? word[state.next_letter] : 0;
    const bool is_bad = letter == state.previous;
    const uint32_t left = select(is_bad, state.bad_left, state.gaps_left - state.bad_left);
    const uint32_t wanted =
        select(is_bad, state.bad_runs_left, state.runs_left - state.bad_runs_left);
    if (reader.below(left) < wanted) {
      --state.runs_left;
      state.bad_runs_left = decrement_if(is_bad, state.bad_runs_left);
      do {
        word[state.next_letter - state.copies_left--] = state.kind;
      } while (state.copies_left > 0 && reader.below(state.copies_left) >= state.runs_left);
    }
    if (state.next_letter < n) word[state.next_letter - state.copies_left] = letter;
    ++state.next_letter;
    state.previous = letter;
    --state.gaps_left;
    state.bad_left = decrement_if(is_bad, state.bad_left);
  }

  template <class A>
  static FOATA_INLINE void reverse(A word, uint32_t begin, uint32_t end) {
    for (; begin + 1 < end; ++begin, --end) {
      const uint32_t letter = word[begin];
      word[begin] = word[end - 1];
      word[end - 1] = letter;
    }
  }
};

}  // namespace foata::sequences
