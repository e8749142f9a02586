// A step of the up-down chain on two or three blocks of weight 0, from half a word; for
// few_blocks.hpp.
//
// The step picks a uniform pair of points, and by a fair bit one of them joins the other's block.
// With sizes a, b and c, the pairs in different blocks come first: ab, then ac, then bc.
#pragma once

#include "foata/core/floats.hpp"
#include "foata/models/partitions/few_blocks.hpp"

namespace foata {

// A float then holds every size, and the least product of two is not lost in its rounding.
inline constexpr uint32_t kMostPairedPoints = 10'000'000;

// Of a step with these leading bits at the top of `word`, and the trailing block of its own number.
// The first bit is 1 if the later block gains, and the others are the fraction that picks the pair.
FOATA_INLINE uint64_t bits_of_pair(uint32_t word, const Words<uint64_t>& rest) {
  return widen(word >> 16) << 48 | (rest[0] & 0xFFFF) << 32 | low(rest[1]);
}

// Its cuts are in whole points.
struct PairSteps : FewBlocksRule {
  static constexpr uint32_t kCuts = 2;
  static constexpr uint32_t kStepsPerWord = 2;

  uint64_t pairs;  // among the n points, or the n + 1 after a first move up

  template <bool kHasPassages, class L, class ForEachWord>
  FOATA_INLINE typename L::Mask estimate(BlockPosition<L, kCuts>& at, ForEachWord steps) const {
    using U32 = typename L::U32;
    using Float = decltype(to_float(at.cuts[0]));
    // The leading bits leave a cell of 2^-15 of the pairs; the slack is twice what rounding needs.
    constexpr float kCell = 0x1p-15F;
    constexpr float kSlack = 0x1p-21F;
    const auto total = static_cast<float>(pairs);
    Float first = to_float(at.cuts[0]);
    Float second = to_float(at.cuts[1]);
    U32 nearest = ~0U;
    steps([&](U32 word) __attribute__((always_inline)) {
      Float one_plus_uniform = float_from_bits((word >> 8 & 0x7FFF00U) | kFloatOne);
      Float place =
          less_product(Float(total * (kCell + kSlack - 1)), one_plus_uniform, Float(-total));
      Float middle = second - first;
      Float last = Float(to_float(n)) - second;
      Float past_ab = less_product(place, first, middle);
      Float past_ac = less_product(past_ab, first, last);
      Float past_bc = less_product(past_ab, second, last);
      nearest =
          min(min(nearest, float_bits(past_ab)), min(float_bits(past_ac), float_bits(past_bc)));
      if (kHasPassages && times_loss) {
        U32 least = min(float_bits(first), float_bits(last));
        if (k > 2) least = min(least, float_bits(middle));
        at.before_loss = increment_if(U32(0U) < least, at.before_loss);
      }
      if (kHasPassages) {
        U32 unlike = float_bits(past_bc) ^ float_bits(place);
        at.before_fixation = increment_if(U32(0U) < unlike, at.before_fixation);
      }
      U32 change = (word & kFloatSign) | kFloatOne;
      first = first + float_from_bits(sign_bits(past_ac) & change);
      second = second + float_from_bits(sign_bits(past_bc) & (sign_bits(past_ab) ^ ~0U) & change);
    });
    at.cuts = {from_float(first), from_float(second)};
    return nearest < float_bits(total * (kCell + 2 * kSlack));
  }

  template <class C, class L>
  FOATA_INLINE void step(const C& context, uint64_t time, uint32_t word,
                         BlockPosition<L, kCuts>& at) const {
    const uint64_t ab = mul_low(at.cuts[0], at.cuts[1] - at.cuts[0]);
    const uint64_t to_ac = mul_low(at.cuts[0], n - at.cuts[0]);
    const uint64_t to_bc = ab + mul_low(at.cuts[1], n - at.cuts[1]);
    if (times_loss) at.before_loss += smallest_size(k, at.cuts, n) > 0;
    at.before_fixation += to_bc > 0;

    const uint64_t cell = (word >> 16 & 0x7FFF) * pairs;
    uint64_t pair = (cell + pairs - 1) >> 15;
    if (__builtin_expect(min(min(pair - ab, pair - to_ac), pair - to_bc) < pair - (cell >> 15),
                         0)) {
      const auto rest =
          context.stream.of_lane(0).block(Purpose::trailing_bits, low(time), high(time));
      pair = static_cast<uint64_t>(Uint128{bits_of_pair(word, rest) << 1} * pairs >> 64);
    }
    const uint32_t change = 1 - 2 * (word >> 31);
    const auto if_before = [&](uint64_t end) { return 0U - low((pair - end) >> 63); };
    at.cuts[0] += if_before(to_ac) & change;
    at.cuts[1] += if_before(to_bc) & ~if_before(ab) & change;
  }
};

}  // namespace foata
