// Steps that each take one fraction (foata/core/draws.hpp), for a scratch sampler. The lanes turn a
// tile of fractions into small integers, so that the steps themselves only move words about.
#pragma once

#include "foata/core/draw_source.hpp"

namespace foata {

// The fractions from this one on come after every step, and serve to draw a start or an order.
inline constexpr uint64_t kSpareFractions = uint64_t{1} << 48;

// A uniform fraction that makes several choices in turn. Its words are the low halves.
template <class U64>
struct Fraction {
  U64 leading;
  U64 trailing;

  // floor(U count). What is left of the product is uniform and independent of that, and becomes U.
  template <class Count>
  FOATA_INLINE auto take_below(Count count) {
    trailing = mul_low(trailing, widen(count));
    leading = mul_low(leading, widen(count)) + (trailing >> 32);
    return high(leading);
  }

  FOATA_INLINE auto real() const { return open_uniform(leading, trailing); }
};

FOATA_INLINE Fraction<uint64_t> fraction_of(uint64_t bits) { return {bits >> 32, bits}; }

// What draw(low word of the step, fraction) gives for the four steps of a block.
template <class S, class Index, class Draw>
FOATA_INLINE auto draw_block(const S& stream, Index block, uint32_t block_high, Draw draw) {
  auto leading = stream.block(Purpose::leading_bits, block, block_high);
  auto trailing = stream.block(Purpose::trailing_bits, block, block_high);
  const auto of_word = [&](uint32_t k) __attribute__((always_inline)) {
    return draw((block << 2) + k, Fraction<typename S::Lanes::U64>{leading[k], trailing[k]});
  };
  return std::array{of_word(0), of_word(1), of_word(2), of_word(3)};
}

// A draw that calls only take_below, with counts whose product is at most `outcomes`. The leading
// word then nearly always settles it.
template <class Draw>
struct WholeDraw {
  uint64_t outcomes;
  Draw draw;
};
template <class Draw>
WholeDraw(uint64_t, Draw) -> WholeDraw<Draw>;

// A fraction without its trailing word. It leaves the last product in `word`.
template <class U64>
struct LeadingFraction {
  U64& word;

  template <class Count>
  FOATA_INLINE auto take_below(Count count) const {
    word = mul_low(word, widen(count));
    return high(word);
  }
};

template <class S, class Index, class Draw>
FOATA_INLINE auto draw_block(const S& stream, Index block, uint32_t block_high,
                             WholeDraw<Draw> whole) {
  using L = typename S::Lanes;
  // Beyond this, too many rows would be drawn twice.
  constexpr uint64_t kMostOutcomes = 1 << 23;
  if (whole.outcomes <= kMostOutcomes) {
    auto words = stream.block(Purpose::leading_bits, block, block_high);
    const auto of_word = [&](uint32_t k) __attribute__((always_inline)) {
      return whole.draw((block << 2) + k, LeadingFraction<typename L::U64>{words[k]});
    };
    std::array drawn{of_word(0), of_word(1), of_word(2), of_word(3)};
    // The trailing word adds less than `outcomes` to the last product.
    auto nearest_to_carry =
        max(max(low(words[0]), low(words[1])), max(low(words[2]), low(words[3])));
    if (L::count(~low(whole.outcomes) < nearest_to_carry) == 0) [[likely]] {
      return drawn;
    }
  }
  return draw_block(stream, block, block_high, whole.draw);
}

// Calls visit(low word of the step, its array of choices) for the steps from `first` on. The
// choices are draw(low word of the step, fraction). The steps do not cross a multiple of 2^32.
template <class L, class Draw, class Visit>
FOATA_INLINE void for_each_drawn_step(const Stream<L>& stream, uint64_t first, uint32_t length,
                                      Draw draw, Visit visit) {
  constexpr uint32_t kRow = 4 * L::kWidth;
  // The draws of several rows overlap in a processor. A GPU thread keeps its four in registers.
  constexpr uint32_t kTile = L::kWidth == 1 ? kRow : 512;
  const uint64_t end = first + length;
  FOATA_NO_UNROLL
  for (uint64_t start = first - first % 4; start < end; start += kTile) {
    const auto draw_row = [&](uint32_t at) __attribute__((always_inline)) {
      return draw_block(stream, L::lane() + (low(start / 4) + at / 4), high(start / 4), draw);
    };
    const uint32_t from = low(max(first, start) - start);
    const uint32_t to = low(min(end - start, widen(kTile)));
    if constexpr (L::kWidth == 1) {
      auto drawn = draw_row(0);
      // Unrolled, as an index would send the choices to a GPU's memory.
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        if (k >= from && k < to) visit(low(start) + k, drawn[k]);
      }
    } else {
      constexpr std::size_t kChoices =
          std::tuple_size_v<typename decltype(draw_row(0))::value_type>;
      alignas(64) std::array<std::array<uint32_t, kTile>, kChoices> tile;
      FOATA_NO_UNROLL
      for (uint32_t at = 0; at < to; at += kRow) {
        auto drawn = draw_row(at);
        FOATA_UNROLL
        for (uint32_t c = 0; c < kChoices; ++c) {
          L::store_interleaved(tile[c].data() + at,
                               std::array{drawn[0][c], drawn[1][c], drawn[2][c], drawn[3][c]},
                               kRow);
        }
      }
      for (uint64_t k = from; k < to; ++k) {
        std::array<uint32_t, kChoices> choices;
        FOATA_UNROLL
        for (uint32_t c = 0; c < kChoices; ++c) choices[c] = tile[c][k];
        visit(low(start + k), choices);
      }
    }
  }
}

}  // namespace foata
