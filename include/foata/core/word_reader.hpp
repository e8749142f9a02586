// Exact draws, one after another, for a scratch sampler whose draws depend on the earlier ones.
//
// Draw i is a function of the sample's fraction i (foata/core/draws.hpp). The lanes make many
// leading words at once; a trailing word is fetched only when it could change the draw.
#pragma once

#include "foata/core/draws.hpp"

namespace foata {

// A law on count + 1 outcomes is stored as `count` cumulative probabilities in units of 2^-63, so
// that 1 fits: first all their high words, then all their low words.
inline constexpr uint32_t kWordsPerBound = 2;

// The largest multiple of 2^-53 that is at most the fraction.
FOATA_INLINE double unit_real(uint64_t fraction) {
  return static_cast<double>(fraction >> 11) * 0x1p-53;
}

template <class L>
class WordReader {
 public:
  // To go on in a later range of steps, keep `draws()` in the sampler's state.
  FOATA_INLINE WordReader(const Stream<L>& stream, uint64_t draws)
      : stream_(stream), draws_(draws) {}

  FOATA_INLINE uint64_t draws() const { return draws_; }

  // floor(U count).
  FOATA_INLINE uint32_t below(uint32_t count) {
    uint64_t product = mul_low(next(), count);
    if (low(product) > ~count) [[unlikely]] {
      product += mul_low(trailing(), count) >> 32;
    }
    return high(product);
  }

  // How many of the bounds are at most U.
  FOATA_INLINE uint32_t among(const uint32_t* bounds, uint32_t count) {
    const uint32_t leading = next();
    uint32_t outcome = 0;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k < count; ++k) {
      outcome += bounds[k] < leading >> 1;
      if (bounds[k] == leading >> 1) [[unlikely]] {
        outcome += bounds[count + k] <= ((leading << 31) | (trailing() >> 1));
      }
    }
    return outcome;
  }

  // The first k at which weight(0) + ... + weight(k) exceeds unit_real(U) total. The total must be
  // the sum of all `count` weights in that order; a weight of 0 is then never drawn.
  template <class Weight>
  FOATA_INLINE uint32_t weighted(uint32_t count, double total, const Weight& weight) {
    const uint64_t leading = widen(next()) << 32;
    const double least = unit_real(leading) * total;
    const double greatest = unit_real(leading | ~0U) * total;
    uint32_t outcome = 0;
    double sum = 0;
    FOATA_NO_UNROLL
    for (uint32_t k = 0; k + 1 < count; ++k) {
      sum += weight(k);
      outcome += sum <= least;
      if ((sum <= least) != (sum <= greatest)) [[unlikely]] {
        outcome += sum <= unit_real(leading | trailing()) * total;
      }
    }
    return outcome;
  }

 private:
  static constexpr uint32_t kWords = 4 * L::kWidth;

  // Selections keep a GPU thread's four words in registers; an index would send them to memory.
  template <class T>
  static FOATA_INLINE uint32_t pick(const std::array<T, 4>& words, uint32_t index) {
    const bool is_odd = index % 2 == 1;
    return index < 2 ? select(is_odd, low(words[1]), low(words[0]))
                     : select(is_odd, low(words[3]), low(words[2]));
  }

  FOATA_INLINE uint32_t next() {
    if (draws_ >= filled_to_) {
      const uint64_t start = draws_ - draws_ % kWords;
      auto block =
          stream_.block(Purpose::leading_bits, L::lane() + low(start / 4), high(start / 4));
      std::array<typename L::U32, 4> words{low(block[0]), low(block[1]), low(block[2]),
                                           low(block[3])};
      L::store_interleaved(words_.data(), words, kWords);
      filled_to_ = start + kWords;
    }
    const uint32_t index = low(draws_++ % kWords);
    if constexpr (kWords == 4) {
      return pick(words_, index);
    } else {
      return words_[index];
    }
  }

  // Of the draw just begun.
  FOATA_INLINE uint32_t trailing() const {
    const uint64_t draw = draws_ - 1;
    return pick(stream_.of_lane(0).block(Purpose::trailing_bits, low(draw / 4), high(draw / 4)),
                low(draw % 4));
  }

  Stream<L> stream_;
  uint64_t draws_;
  uint64_t filled_to_ = 0;
  std::array<uint32_t, kWords> words_{};
};

}  // namespace foata
