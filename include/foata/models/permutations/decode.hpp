// From the code to the permutation, with values from 1.
#pragma once

#include "foata/models/permutations/code.hpp"
#include "foata/models/permutations/count_tree.hpp"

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

// The same with a sample to each lane, since one short code would leave most of the lanes idle.
template <class Code>
struct DrawShortCode {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;

  Code code;

  template <class L>
  struct State {};

  uint64_t steps() const { return code.n; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    take_blocks(code, context.stream, begin, end,
                Writer<L>{context.object, context.object_words, context.samples}, state);
  }

  template <class C, class L>
  FOATA_INLINE Values<typename L::U64, 0> finish(const C& /*context*/,
                                                 const State<L>& /*state*/) const {
    return {};
  }

 private:
  template <class L>
  struct Writer {
    typename L::Array objects;
    uint64_t object_words;
    uint32_t samples;

    template <class Method, class Draws>
    FOATA_INLINE void take_block(Method /*method*/, State<L>& /*state*/, uint32_t first,
                                 const Draws& draws, uint32_t count) const {
      std::array<uint32_t, Method::kSteps * L::kWidth> rows;
      L::store_interleaved(rows.data(), draws, Method::kSteps * L::kWidth);
      for (uint64_t lane = 0; lane < min(samples, L::kWidth); ++lane) {
        const auto to = objects + (lane * object_words + first);
        FOATA_UNROLL
        for (uint32_t k = 0; k < Method::kSteps; ++k) {
          if (k < count) to[k] = rows[lane * Method::kSteps + k];
        }
      }
    }
  };
};

// Turns the code in the object into its permutation, in O(n log n): going backwards, entry i is
// unused value number d_i.
struct DecodeCode : ScratchSampler {
  uint64_t workspace_words() const { return count_tree_words(n); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    CountTree<typename C::Lanes>(context.workspace, n)
        .insert_by_rank(context.object + (n - end), low(end - begin));
  }
};

// Draws and decodes in one, for n <= 256, with a sample to each lane and four entries to a word.
// Each new entry pushes up the earlier ones that are at least its code: quadratic, but with a
// constant so small that it beats the tree. The restaurant of linear_samplers.hpp works likewise.
template <class Code>
struct SmallPermutation {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;
  static constexpr uint32_t kMaxSize = 256;
  static_assert(kMaxSize <= kStepGranule, "one call of advance makes the whole permutation");

  Code code;
  bool is_restaurant = false;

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
    for (uint32_t word = 0; word < word_count; ++word) {
      if (is_restaurant) {
        seat(words.data(), word, n - 4 * word);
      } else {
        insert(words.data(), word, n - 4 * word);
      }
    }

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

  // The same for the restaurant: entry i starts as i, and changes places with its parent's.
  template <class U32>
  static FOATA_INLINE void seat(U32* words, uint32_t word, uint32_t valid) {
    U32 codes = words[word];
    words[word] = 0x03020100 + word * 0x04040404;
    for (uint32_t k = 0; k < min(valid, 4U); ++k, codes = codes >> 8) {
      const uint32_t i = 4 * word + k;
      U32 parent = min(i - 1 - (codes & 0xFFU), i);
      U32 shift = (parent & 3U) << 3;
      U32 others = (U32(0xFFU) << shift) ^ ~0U;
      U32 entry = U32(i) << shift;
      U32 found = 0U;
      for (uint32_t each = 0; each <= word; ++each) {
        auto has_parent = parent >> 2 == each;
        found = select(has_parent, words[each], found);
        words[each] = select(has_parent, (words[each] & others) | entry, words[each]);
      }
      words[word] = words[word] ^ ((((found >> shift) & 0xFFU) ^ i) << static_cast<int>(8 * k));
    }
  }
};

}  // namespace foata
