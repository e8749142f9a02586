// The linear-time samplers of Bouvel, Nicaud and Pivoteau. Each turns the code in the object into a
// permutation, one to one, reading it as the choices u_i = i - d_i.
//
// The textbook versions, in host/reference, follow linked lists and wait for memory at every step.
// These reach the same permutations by sweeps whose steps overlap.
#pragma once

#include "foata/core/bit_set.hpp"
#include "foata/core/sampler.hpp"

namespace foata {

// Customers count from 0 here: u_i - 1, or i itself for one who opens a table.
FOATA_INLINE uint32_t parent_of(uint32_t i, uint32_t code) { return min(i - 1 - code, i); }

// Past this size, a look-up is fetched so many steps early, and one that leads to it twice as
// early.
inline constexpr uint32_t kLargestInCache = 200'000;
inline constexpr uint32_t kStepsAhead = 32;

FOATA_INLINE void prefetch([[maybe_unused]] const uint32_t& word) {
#ifndef __CUDA_ARCH__
  __builtin_prefetch(&word);
#endif
}

// A scratch sampler that sweeps over the n entries several times.
template <uint32_t kSweeps>
struct SweepingSampler : ScratchSampler {
  uint64_t steps() const { return uint64_t{kSweeps} * n; }

  // Calls visit(i) for the steps of [begin, end) that belong to this sweep, with i from 0.
  template <class Visit>
  FOATA_INLINE void sweep(uint32_t number, uint64_t begin, uint64_t end, Visit visit) const {
    const uint64_t start = widen(number) * n;
    const uint32_t last = low(min(max(end, start) - start, widen(n)));
    for (uint32_t i = low(min(max(begin, start) - start, widen(n))); i < last; ++i) visit(i);
  }
};

// Ewens: customer i + 1 opens a table if u_i = 0, and otherwise sits to the right of customer u_i.
struct Restaurant : ScratchSampler {
  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    const auto next = context.object;
    const auto seat = [&](uint64_t i, uint32_t neighbour) {
      next[i] = next[neighbour];
      next[neighbour] = low(i) + 1;
    };
    // Whole vectors find their neighbours beforehand; the rest would only wait for that.
    const uint64_t rest = end - end % 16;
    for (uint64_t i = begin; i < rest; ++i) next[i] = parent_of(low(i), next[i]);
    for (uint64_t i = begin; i < rest; i += 4) {
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) seat(i + k, next[i + k]);
    }
    for (uint64_t i = rest; i < end; ++i) seat(i, parent_of(low(i), next[i]));
  }
};

// Column i + 1 goes just under column u_i, where column 0 is the top. As a tree with u_i for a
// parent, the columns from the top down are in preorder, the latest child first.
struct DiagramSampler : SweepingSampler<2> {
  uint64_t workspace_words() const { return 2 * (uint64_t{n} + 1); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    const auto object = context.object;
    const auto descendants = context.workspace;
    const auto depth = context.workspace + (widen(n) + 1);  // under the parent, then under the top
    sweep(0, begin, end, [&](uint32_t done) {
      const uint32_t i = n - 1 - done;
      const uint32_t parent = i - object[i];
      const uint32_t under_parent = descendants[parent] + 1;
      depth[i + 1] = under_parent;
      descendants[parent] = under_parent + descendants[i + 1];
    });
    sweep(1, begin, end, [&](uint32_t i) {
      const uint32_t under_top = depth[i + 1] + depth[i - object[i]];
      depth[i + 1] = under_top;
      object[i] = n + 1 - under_top;
    });
  }
};

// The restaurant, then Foata's map. Each table is such a tree, whose preorder is the seating from
// its founder on; the map turns it to start at its largest customer, and sorts the tables by those.
struct RestaurantThenFoata : SweepingSampler<3> {
  template <class L>
  struct State {
    uint32_t placed = 0;  // the customers of the tables met so far, which end the permutation
  };

  uint64_t workspace_words() const { return 4 * uint64_t{n}; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    if constexpr (C::Lanes::kWidth > 1) {
      if (n > kLargestInCache) return take_sweeps<true>(context, state, begin, end);
    }
    take_sweeps<false>(context, state, begin, end);
  }

 private:
  template <bool kFetchesEarly, class C, class S>
  FOATA_INLINE void take_sweeps(const C& context, S& state, uint64_t begin, uint64_t end) const {
    // kLargest is a founder's only. Once read, kFounder gives way to kTail: for the largest
    // customer of a table, the distance from there to the end of the permutation.
    enum Field : uint32_t { kDescendants, kLargest, kSeat, kFounder, kTail = kFounder };
    const auto object = context.object;
    const auto at = [&](uint32_t customer, Field field) -> uint32_t& {
      // In pairs that are read together, and so share a cache line.
      return context.workspace[2 * (widen(field / 2) * n + customer) + field % 2];
    };
    const auto parent_at = [&](uint32_t i) { return parent_of(i, object[i]); };
    // Masks spare branches that cannot be predicted.
    sweep(0, begin, end, [&](uint32_t done) {
      const uint32_t i = n - 1 - done;
      if (kFetchesEarly && i >= kStepsAhead) prefetch(at(parent_at(i - kStepsAhead), kDescendants));
      const uint32_t parent = parent_at(i);
      const uint32_t joins = 0U - (parent != i);
      const uint32_t earlier = at(parent, kDescendants);
      at(parent, kDescendants) = earlier + ((at(i, kDescendants) + 1) & joins);
      at(i, kSeat) = (earlier + 1) & joins;
      at(i, kFounder) = i;
    });
    sweep(1, begin, end, [&](uint32_t i) {
      if (kFetchesEarly && i + 2 * kStepsAhead < n) {
        prefetch(at(parent_at(i + 2 * kStepsAhead), kFounder));
        prefetch(at(at(parent_at(i + kStepsAhead), kFounder), kLargest));
      }
      const uint32_t parent = parent_at(i);
      at(i, kSeat) += at(parent, kSeat);
      const uint32_t founder = at(i, kFounder) = at(parent, kFounder);
      at(founder, kLargest) = i;
    });
    sweep(2, begin, end, [&](uint32_t done) {
      const uint32_t i = n - 1 - done;
      if (kFetchesEarly && i >= 2 * kStepsAhead) {
        prefetch(at(at(i - 2 * kStepsAhead, kFounder), kLargest));
        prefetch(at(at(at(i - kStepsAhead, kFounder), kLargest), kTail));
      }
      const uint32_t founder = at(i, kFounder);
      const uint32_t largest = at(founder, kLargest);
      const uint32_t size = at(founder, kDescendants) + 1;
      at(i, kTail) = state.placed += size & (0U - (largest == i));
      const uint32_t tail = at(largest, kTail);
      const uint32_t seat = at(i, kSeat);
      const uint32_t first_seat = at(largest, kSeat);
      object[n - tail + seat - first_seat + (size & (0U - (seat < first_seat)))] = i + 1;
    });
  }
};

// Value v goes in the leftmost empty cell if u_(n-v) = 0, and otherwise in that place of a list of
// the other empty cells. The list starts in order, and its last entry fills each gap.
struct WordSampler : SweepingSampler<2> {
  template <class L>
  struct State {
    uint32_t leftmost = 0;
  };

  uint64_t workspace_words() const { return 3 * uint64_t{n} + 1 + bit_set_words(n); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    const auto object = context.object;
    const auto choices = context.workspace;
    const auto others = choices + n;                  // from place 1 on
    const auto place_of = others + n;                 // by cell
    const auto unlisted = place_of + (widen(n) + 1);  // a bit for each cell
    if (begin == 0) set_bit(unlisted, 0);
    sweep(0, begin, end, [&](uint32_t i) {
      choices[i] = i - object[i];
      others[i] = place_of[i] = i;
    });
    const bool fetches_early = C::Lanes::kWidth > 1 && n > kLargestInCache;
    uint32_t word = state.leftmost / 32;
    uint32_t near = unlisted[word];  // a copy, so that the search need not wait for memory
    sweep(1, begin, end, [&](uint32_t done) {
      const uint32_t listed = n - 1 - done;
      const uint32_t choice = choices[listed];
      if (fetches_early && listed >= 2 * kStepsAhead) {
        prefetch(others[choices[listed - 2 * kStepsAhead]]);
        prefetch(object[others[choices[listed - kStepsAhead]]]);
        prefetch(place_of[others[listed - kStepsAhead]]);
      }
      // Masks spare a branch that cannot be predicted.
      const uint32_t is_leftmost = 0U - (choice == 0);
      const auto pick = [&](uint32_t yes, uint32_t no) { return no ^ ((yes ^ no) & is_leftmost); };
      while (near == ~0U) near = unlisted[++word];
      const uint32_t next = word * 32 + lowest_clear_bit(near);
      const uint32_t chosen = others[choice];
      const uint32_t place = pick(place_of[next], choice);
      object[pick(state.leftmost, chosen)] = done + 1;
      const uint32_t removed = pick(next, chosen);
      set_bit(unlisted, removed);
      near |= uint32_t{removed / 32 == word} << removed % 32;
      state.leftmost = pick(next, state.leftmost);
      const uint32_t moved = others[listed];
      others[place] = moved;
      place_of[moved] = place;
    });
  }
};

}  // namespace foata
