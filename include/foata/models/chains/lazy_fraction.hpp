// One uniform fraction for each step of a trajectory: step t takes fraction t % 4 of block t / 4.
#pragma once

#include "foata/core/sampler.hpp"

namespace foata {

// A fraction whose trailing word is fetched only when a comparison needs it. Each of L's lanes has
// a sample of its own.
template <class L, class SampleLow>
struct LazyFraction {
  using U32 = typename L::U32;

  U32 leading;
  Stream<L, SampleLow> stream;
  uint32_t step_low;
  uint32_t step_high;

  FOATA_INLINE U32 trailing() const {
    const uint64_t block = (widen(step_high) << 32 | step_low) / 4;
    auto words = stream.block(Purpose::trailing_bits, low(block), high(block));
    const auto pick = [&](uint32_t bit, U32 even, U32 odd) {
      return even ^ ((even ^ odd) & (0U - (step_low >> bit) % 2));
    };
    return pick(1, pick(0, low(words[0]), low(words[1])), pick(0, low(words[2]), low(words[3])));
  }

  // `below` if (key, trailing word) comes before (bound, table[index]), and else `above`. The key
  // is what matters of the leading word.
  FOATA_INLINE U32 choose(U32 key, U32 bound, const uint32_t* table, U32 index, U32 below,
                          U32 above) const {
    if (__builtin_expect(L::count(key == bound) > 0, 0)) {
      auto is_tied = key == bound;
      key = select(is_tied, trailing(), key);
      bound = select(is_tied, gather(table, index), bound);
    }
    // For one lane GCC would turn a selection into a branch, which cannot be predicted.
    if constexpr (L::kWidth == 1) return above ^ ((above ^ below) & (0U - U32{key < bound}));
    return select(key < bound, below, above);
  }
};

// Calls visit(k, fraction of step first + k) for each k < length. The steps lie in one granule.
// If the lanes share a sample, they draw blocks side by side and `visit` works on a single lane.
template <Shape shape, class L, class SampleLow, class Visit>
FOATA_INLINE void for_each_fraction(const Stream<L, SampleLow>& stream, uint64_t first,
                                    uint32_t length, Visit visit) {
  const uint32_t skipped = low(first) % 4;
  uint32_t block = low(first / 4);
  if constexpr (L::kWidth == 1) {
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < length; ++block) {
      auto words = stream.block(Purpose::leading_bits, block, high(first / 4));
      // Words move up a queue, as indexing would put them in memory and unrolling would copy the
      // whole step four times.
      std::array<typename L::U32, 4> queue{low(words[0]), low(words[1]), low(words[2]),
                                           low(words[3])};
      const auto pop = [&] { queue = {queue[1], queue[2], queue[3], queue[3]}; };
      const uint32_t start = k == 0 ? skipped : 0;
      FOATA_NO_UNROLL
      for (uint32_t word = 0; word < start; ++word) pop();
      FOATA_NO_UNROLL
      for (const uint32_t stop = min(length, k + 4 - start); k < stop; ++k) {
        visit(k, LazyFraction<L, SampleLow>{queue[0], stream, low(first) + k, high(first)});
        pop();
      }
    }
  } else if constexpr (shape == Shape::lanes) {
    // The words wait in memory, which leaves the registers to the step.
    constexpr uint32_t kTile = 16;
    alignas(64) std::array<uint32_t, kTile * L::kWidth> tile;
    for (uint32_t k = 0; k < length;) {
      const uint32_t start = k == 0 ? skipped : 0;
      const uint32_t stop = min(kTile, start + length - k);
      FOATA_NO_UNROLL
      for (uint32_t word = 0; word < stop; word += 4) {
        auto words = stream.block(Purpose::leading_bits, block++, high(first / 4));
        FOATA_UNROLL
        for (uint32_t w = 0; w < 4; ++w) L::store(&tile[(word + w) * L::kWidth], low(words[w]));
      }
      FOATA_NO_UNROLL
      for (uint32_t word = start; word < stop; ++word, ++k) {
        visit(k, LazyFraction<L, SampleLow>{L::load(&tile[word * L::kWidth]), stream,
                                            low(first) + k, high(first)});
      }
    }
  } else {
    constexpr uint32_t kTile = 4 * L::kWidth;
    std::array<uint32_t, kTile> tile;
    for (uint32_t k = 0; k < length; block += L::kWidth) {
      auto words = stream.block(Purpose::leading_bits, L::lane() + block, high(first / 4));
      L::store_interleaved(tile.data(),
                           std::array{low(words[0]), low(words[1]), low(words[2]), low(words[3])},
                           kTile);
      for (uint32_t word = k == 0 ? skipped : 0; word < kTile && k < length; ++word, ++k) {
        visit(k, LazyFraction<typename L::Single, uint32_t>{tile[word], stream.of_lane(0),
                                                            low(first) + k, high(first)});
      }
    }
  }
}

}  // namespace foata
