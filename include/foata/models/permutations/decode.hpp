// From the code to the permutation, with values from 1.
#pragma once

#include <bit>

#include "foata/models/permutations/code.hpp"

namespace foata {

// Leaves the code in the object.
template <class Code>
struct DrawCode : ScratchSampler {
  Code code;

  explicit DrawCode(Code drawn) : ScratchSampler{drawn.n}, code(drawn) {}

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    draw_steps(code, context, low(begin), low(end), context.object + begin);
  }
};

// Turns the code in the object into its permutation, in O(n log n).
//
// Going backwards, entry i is unused value number d_i. The leaves of a tree mark the used values,
// 32 to a word, and each node counts the used values to the left of each of its children. Adding
// that count for the right child, level by level, turns a rank into a value. A tile of steps goes
// through one level at a time, so that the work on different steps overlaps.
struct DecodeCode : ScratchSampler {
  // The leaves, the nodes of the narrowest tree, and a padded node for each level of the widest.
  uint64_t workspace_words() const {
    return leaves() + leaves() * 4 / 3 + (leaves() <= kMaxWidth ? 1 : 16) * kMaxWidth;
  }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    using L = typename C::Lanes;
    constexpr int kFanBits = std::countr_zero(L::kWidth < 4 ? 4 : L::kWidth);
    int top_shift = kLeafBits;
    while (widen(n - 1) >> (top_shift + kFanBits) != 0) top_shift += kFanBits;

    for (uint64_t done = begin; done < end; done += kTile) {
      const uint32_t length = low(min(widen(kTile), end - done));
      const auto tile = context.object + (n - done - length);
      auto level = context.workspace;
      for (int shift = top_shift; shift >= kLeafBits; shift -= kFanBits) {
        descend<L, kFanBits>(level, shift, tile, length);
        level = level + (((widen(n - 1) >> (shift + kFanBits)) + 1) << kFanBits);
      }
      for (uint32_t k = length; k-- > 0;) {
        const uint32_t leaf = tile[k] >> kLeafBits;
        const uint32_t used = level[leaf];
        const uint32_t bit = L::find_set_bit(~used, tile[k] % 32);
        level[leaf] = used | (1U << bit);
        tile[k] = leaf * 32 + bit + 1;
      }
    }
  }

 private:
  static constexpr int kLeafBits = 5;
  static constexpr uint32_t kTile = 8;  // short enough that the processor overlaps the levels too

  uint64_t leaves() const { return divide_up(n, 32U); }

  // Each child of this level spans 2^shift values. An entry of the tile holds its node's first
  // value plus its rank among that node's unused values.
  template <class L, int kFanBits, class Array>
  FOATA_INLINE void descend(Array level, int shift, Array tile, uint32_t length) const {
    constexpr uint32_t kParts = (1U << kFanBits) / L::kWidth;
    std::array<typename L::U32, kParts> offsets;
    FOATA_UNROLL
    for (uint32_t part = 0; part < kParts; ++part) {
      // At the top, a child that starts past n may start past 2^32 too.
      const auto child = L::lane() + part * L::kWidth;
      offsets[part] = select(((n - 1) >> shift) < child, ~0U, child << shift);
    }
    const uint32_t rank_bits = low((uint64_t{1} << (shift + kFanBits)) - 1);
    for (uint32_t k = length; k-- > 0;) {
      const uint32_t entry = tile[k];
      const uint32_t rank = entry & rank_bits;
      const Array node = level + ((entry - rank) >> shift);
      uint32_t child = (1U << kFanBits) - 1;
      FOATA_UNROLL
      for (uint32_t part = 0; part < kParts; ++part) {
        auto used = L::load(node + part * L::kWidth);
        auto is_later = rank < offsets[part] - used;
        L::store(node + part * L::kWidth, increment_if(is_later, used));
        child -= L::count(is_later);
      }
      tile[k] = entry + node[child];
    }
  }
};

// Draws and decodes in one, for n <= 256, with a sample to each lane and four entries to a word.
// Each new entry pushes up the earlier ones that are at least its code: quadratic, but with a
// constant so small that it beats the tree.
template <class Code>
struct SmallPermutation {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;
  static constexpr uint32_t kMaxSize = 256;
  static_assert(kMaxSize <= kStepGranule, "one call of advance makes the whole permutation");

  Code code;

  template <class L>
  struct State {};

  uint64_t steps() const { return code.n; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& /*state*/, uint64_t /*begin*/,
                            uint64_t /*end*/) const {
    using U32 = typename L::U32;
    const uint32_t n = code.n;
    std::array<U32, kMaxSize / 4> words;
    code.with_method([&](auto method) {
      constexpr uint32_t kSteps = decltype(method)::kSteps;
      FOATA_NO_UNROLL
      for (uint32_t first = 0; first < n; first += kSteps) {
        auto draws = code.draw(method, context.stream, first / kSteps);
        FOATA_UNROLL
        for (uint32_t k = 0; k < kSteps; k += 4) {
          words[(first + k) / 4] =
              draws[k] | (draws[k + 1] << 8) | (draws[k + 2] << 16) | (draws[k + 3] << 24);
        }
      }
    });
    const uint32_t word_count = divide_up(n, 4U);
    for (uint32_t word = 0; word < word_count; ++word) insert(words.data(), word, n - 4 * word);

    for (uint32_t lane = 0; lane < context.samples; ++lane) {
      const auto object = context.object + lane * context.object_words;
      for (uint32_t word = 0; word < n / 4; ++word) {
        L::store_bytes_from_one(object + 4 * word, lane_of(words[word], lane));
      }
      for (uint32_t k = n - n % 4; k < n; ++k) {
        object[k] = ((lane_of(words[k / 4], lane) >> (k % 4 * 8)) & 0xFF) + 1;
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, 0> finish(const C& /*context*/,
                                                 const State<L>& /*state*/) const {
    return {};
  }

 private:
  // The words before `word` hold a permutation and `word` holds codes, of which `valid` count.
  template <class U32>
  static FOATA_INLINE void insert(U32* words, uint32_t word, uint32_t valid) {
    std::array<U32, 4> bounds;
    U32 entries = 0U;
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
      U32 draw = k < valid ? (words[word] >> (8 * k)) & 0xFFU : U32(0xFFU);
      U32 twice = draw | (draw << 8);
      bounds[k] = twice | (twice << 16);
      entries =
          (increment_bytes_from(entries, bounds[k]) & ((1U << (8 * k)) - 1)) | (draw << (8 * k));
    }
    words[word] = entries;
    for (uint32_t earlier = 0; earlier < word; ++earlier) {
      U32 lifted = words[earlier];
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) lifted = increment_bytes_from(lifted, bounds[k]);
      words[earlier] = lifted;
    }
  }
};

}  // namespace foata
