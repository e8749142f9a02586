// The excursions from 0 of a simple random walk, by half their lengths, which sum to n.
//
// A step of the sampler is two steps of the walk, since only those can end at 0. The last one ends
// an excursion whatever it does: a bridge returns, and a free walk's unfinished one is rounded up.
//
// Step i of a free walk goes up if bit i of the leading words is set, counted from the lowest.
// Step i of a bridge goes up if floor(U steps left) < ups left, for fraction i.
#pragma once

#include "foata/core/sampler.hpp"

namespace foata {

// Up to here, what a word's steps add to the pairs fits in 32 bits.
inline constexpr uint32_t kLongestWalk = 1U << 28;

struct Excursions {
  static constexpr Shape kShape = Shape::lanes;
  // The excursions; the longest, the first and the last; those of half-length 1; and the pairs of
  // steps that share one, which is the sum of length (length - 1) / 2.
  static constexpr uint32_t kValues = 7;

  uint32_t n;
  bool is_bridge;
  bool writes_object;  // each half-length where it ends, and zeros between, for CloseGaps

  template <class L>
  struct State {
    using U32 = typename L::U32;
    U32 ups = 0U;
    U32 current = 0U;  // the half-length so far
    U32 ended = 0U;
    U32 longest = 0U;
    U32 first = 0U;
    U32 shortest_ones = 0U;
    typename L::U64 pairs = uint64_t{0};
  };

  uint64_t steps() const { return n - 1; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    if (is_bridge) {
      walk_bridge(context, state, low(begin), low(end));
    } else {
      walk_freely(context, state, low(begin), low(end));
    }
  }

  template <class C, class S>
  FOATA_INLINE auto finish(const C& context, S state) const {
    auto last = state.current + 1U;
    state.pairs = state.pairs + widen(state.current);
    state.ups = n;
    observe(context, state, n - 1);
    return Values<typename C::Lanes::U64, kValues>{
        widen(state.ended), widen(state.longest),       widen(state.longest), widen(state.first),
        widen(last),        widen(state.shortest_ones), state.pairs};
  }

 private:
  static constexpr uint32_t kStepsOfWord = 16;

  // After `step`, whose ups are already counted.
  template <class C, class S>
  FOATA_INLINE void observe(const C& context, S& state, uint32_t step) const {
    using U32 = typename S::U32;
    auto is_back = state.ups == step + 1;
    state.current = state.current + 1U;
    U32 length = select(is_back, state.current, 0U);
    if (writes_object) C::Lanes::store_in_object(context, step, length);
    state.longest = max(state.longest, length);
    state.first = select(state.first == 0U, length, state.first);
    state.shortest_ones = increment_if(length == 1U, state.shortest_ones);
    state.ended = increment_if(is_back, state.ended);
    state.current = state.current - length;
  }

  template <class C, class S>
  FOATA_INLINE void walk_freely(const C& context, S& state, uint32_t begin, uint32_t end) const {
    using U32 = typename S::U32;
    FOATA_NO_UNROLL
    for (uint32_t block = begin / (4 * kStepsOfWord); block * 4 * kStepsOfWord < end; ++block) {
      auto four = context.stream.block(Purpose::leading_bits, block);
      std::array<U32, 4> words{low(four[0]), low(four[1]), low(four[2]), low(four[3])};
      const uint32_t stop = min(end, (block + 1) * 4 * kStepsOfWord);
      FOATA_NO_UNROLL
      for (uint32_t step = block * 4 * kStepsOfWord; step < stop; step += kStepsOfWord) {
        walk_word(context, state, words[0], step, min(stop, step + kStepsOfWord));
        words = {words[1], words[2], words[3], words[3]};  // an index would send them to GPU memory
      }
    }
  }

  template <class C, class S, class U32>
  FOATA_INLINE void walk_word(const C& context, S& state, U32 word, uint32_t begin,
                              uint32_t end) const {
    U32 ups = word - (word >> 1 & 0x55555555U);  // of each step, in two bits
    auto is_near = state.ups + (kStepsOfWord - begin) < 2 * kStepsOfWord + 1;
    if (end - begin == kStepsOfWord && !writes_object && C::Lanes::count(is_near) == 0) {
      ups = (ups & 0x33333333U) + (ups >> 2 & 0x33333333U);
      state.ups = state.ups + (((ups + (ups >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
      state.pairs = state.pairs + widen((state.current << 4) + kStepsOfWord * 15 / 2);
      state.current = state.current + kStepsOfWord;
      return;
    }
    U32 pairs = 0U;
    FOATA_NO_UNROLL
    for (uint32_t step = begin; step < end; ++step) {
      pairs = pairs + state.current;
      state.ups = state.ups + (ups & 3U);
      ups = ups >> 2;
      observe(context, state, step);
    }
    state.pairs = state.pairs + widen(pairs);
  }

  template <class C, class S>
  FOATA_INLINE void walk_bridge(const C& context, S& state, uint32_t begin, uint32_t end) const {
    FOATA_NO_UNROLL
    for (uint32_t step = begin; step < end; step += 2) {
      auto words = context.stream.block(Purpose::leading_bits, step / 2);
      typename S::U32 pairs = 0U;
      FOATA_UNROLL
      for (uint32_t k = 0; k < 2; ++k) {
        if (step + k == end) break;
        pairs = pairs + state.current;
        step_bridge(context.stream, state.ups, words[2 * k], 2 * (step + k));
        step_bridge(context.stream, state.ups, words[2 * k + 1], 2 * (step + k) + 1);
        observe(context, state, step + k);
      }
      state.pairs = state.pairs + widen(pairs);
    }
  }

  template <class S, class U32, class U64>
  FOATA_INLINE void step_bridge(const S& stream, U32& ups, U64 word, uint32_t time) const {
    const uint32_t left = 2 * n - time;
    U64 product = mul_low(word, widen(left));
    // Only in the last cell that goes up could a carry from the trailing word matter.
    if (S::Lanes::count(both(high(product) + ups == n - 1, ~left < low(product))) > 0)
        [[unlikely]] {
      auto four = stream.block(Purpose::trailing_bits, time / 4);
      U64 trailing = time % 4 < 2 ? four[0] : four[2];
      if (time % 2 == 1) trailing = time % 4 < 2 ? four[1] : four[3];
      product = product + (mul_low(trailing, widen(left)) >> 32);
    }
    ups = increment_if(high(product) + ups < n, ups);
  }
};

// Moves the zeros of an object to its end.
struct CloseGaps : ScratchSampler {
  template <class L>
  struct State {
    uint32_t kept = 0;
  };

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    for (uint64_t index = begin; index < end; ++index) {
      const uint32_t word = context.object[index];
      context.object[index] = 0;
      if (word != 0) context.object[state.kept++] = word;
    }
  }
};

}  // namespace foata
