// Record-biased permutations: P(sigma) is proportional to theta^records, for theta >= 0
// (Auger, Bouvel, Nicaud and Pivoteau).
//
// The code is d_i = min(floor(U (theta + i)), i), and step i is a record when d_i = i. `exact` is
// that definition. The methods reach the same draws from fewer bits and in narrower arithmetic;
// each knows when it cannot be sure, and then leaves that lane's block to `exact`.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "foata/core/draws.hpp"
#include "foata/models/permutations/code.hpp"

namespace foata {

class RecordBiasedCode {
  enum class Kind : uint32_t {
    paired,      // small whole totals: what one draw leaves of U serves the next step
    whole,       // whole totals, from 32 bits of U
    fractional,  // any totals, from 32 bits of U
    large,       // totals so large that 32 bits would often leave doubt
    sparse       // theta so far above n that nearly every step is a record
  };

  template <Kind kind>
  struct Method {
    static constexpr Kind kKind = kind;
    static constexpr uint32_t kSteps = kind == Kind::paired ? 8 : 4;
    static constexpr bool kBelow2To28 = kind != Kind::large && kind != Kind::sparse;
    static constexpr bool kIsOftenInDoubt = kind == Kind::whole || kind == Kind::fractional;
  };

 public:
  uint32_t n;

  RecordBiasedCode(uint32_t size, double theta) : n(size), theta_(Dyadic::of(theta)) {
    // Each bound is where the lanes left in doubt come to cost more than the next method does.
    const double total = theta + n;
    const bool is_whole = theta == std::floor(theta);
    if (is_whole && theta >= 1 && total <= 1536) {
      kind_ = Kind::paired;
      doubt_ = ~static_cast<uint32_t>(total * total);
    } else if (theta > 0x1p10 * n && total > 0x1p22) {
      kind_ = Kind::sparse;
      doubt_ = static_cast<uint32_t>(n / theta * 0x1p32) + 2;
      return;
    } else if (is_whole && total <= 0x1p24) {
      kind_ = Kind::whole;
      doubt_ = ~static_cast<uint32_t>(total);
    } else if (total < 0x1p23) {
      kind_ = Kind::fractional;
      short_point_ = 31 - std::ilogb(total);
      short_theta_ = static_cast<uint32_t>(std::ldexp(theta, short_point_));
      unit_ = 1U << short_point_;
      whole_bits_ = 0U - unit_;
    } else {
      kind_ = Kind::large;
      point_ = std::min(32, 62 - std::ilogb(total + kCodeTile));
    }
    fixed_theta_ = static_cast<uint64_t>(std::ldexp(theta, point_));
  }

  uint32_t draws_per_word() const { return kind_ == Kind::paired ? 2 : 1; }
  void take_one_draw_a_word() {
    if (kind_ != Kind::paired) return;
    kind_ = Kind::whole;
    doubt_ = ~static_cast<uint32_t>((fixed_theta_ >> 32) + n);
  }

  template <class S>
  FOATA_INLINE uint32_t exact(const S& stream, uint32_t step) const {
    const uint32_t steps = kind_ == Kind::paired ? 8 : 4;
    return exact_from(fractions(stream, step / steps)[step % steps / (steps / 4)], step);
  }

  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    switch (kind_) {
      case Kind::paired: return use(Method<Kind::paired>{});
      case Kind::whole: return use(Method<Kind::whole>{});
      case Kind::fractional: return use(Method<Kind::fractional>{});
      case Kind::large: return use(Method<Kind::large>{});
      case Kind::sparse: return use(Method<Kind::sparse>{});
    }
  }

  template <class M, class S, class Index>
  FOATA_INLINE auto draw(M /*method*/, const S& given, Index block) const {
    // Coupled samples take one draw a word.
    S stream = M::kKind == Kind::paired ? given.uncoupled() : given;
    std::array<typename S::Lanes::U32, M::kSteps> draws;
    auto doubt = estimate<M>(stream, block, draws);
    for_each_lane(doubt, [&](uint32_t lane) {
      uint32_t own_block = lane_of(block, lane);
#ifdef __CUDA_ARCH__
      // Otherwise the loop holds on to its words for this rare branch, in registers that it needs.
      asm volatile("" : "+r"(own_block));
#endif
      const auto bits = fractions(stream.of_lane(lane), own_block);
      FOATA_UNROLL
      for (uint32_t k = 0; k < M::kSteps; ++k) {
        const uint32_t step = own_block * M::kSteps + k;
        draws[k] = with_lane(draws[k], lane, exact_from(bits[k / (M::kSteps / 4)], step));
      }
    });
    return draws;
  }

  // Fills in the draws, and returns the lanes on which they may be wrong.
  template <class M, class S, class Index, class Draws>
  FOATA_INLINE auto estimate(const S& stream, Index block, Draws& draws) const {
    using U32 = typename S::Lanes::U32;
    using U64 = typename S::Lanes::U64;
    Index first = block << std::countr_zero(M::kSteps);
    Words<U64> words = stream.block(Purpose::leading_bits, block);

    if constexpr (M::kKind == Kind::sparse) {
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) draws[k] = first + k;
      return min(min(low(words[0]), low(words[1])), min(low(words[2]), low(words[3]))) < doubt_;
    } else if constexpr (M::kKind == Kind::large) {
      // Fixed-point numbers with point_ fractional bits; each product falls short by less than 4.
      Words<U64> trailing = stream.block(Purpose::trailing_bits, block);
      U64 changed_bits = uint64_t{0};
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        auto cap = widen(first + k) << point_;
        auto total = cap + fixed_theta_;
        U64 product = min(mul_low(words[k], total >> 32) + (mul_low(words[k], total) >> 32) +
                              (mul_low(trailing[k], total >> 32) >> 32),
                          cap);
        draws[k] = low(product >> point_);
        changed_bits = changed_bits | (product ^ (product + uint64_t{4}));
      }
      return 0U < low(changed_bits >> point_);
    } else if constexpr (M::kKind == Kind::fractional) {
      // The same with 32-bit totals; each product falls short by less than 3.
      Index total = first * unit_ + short_theta_;
      U32 nearest_to_carry = 0U;
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        U32 product = high(scale(words[k], total));
        total = total + unit_;
        draws[k] = min(product >> short_point_, first + k);
        nearest_to_carry = max(nearest_to_carry, product | whole_bits_);
      }
      return ~2U < nearest_to_carry;
    } else {
      // The bits not fetched add less than the total to a product, and less than the two totals
      // multiplied to a pair's: only a low half that close to 2^32 can carry.
      Index first_total = first + high(fixed_theta_);
      U32 nearest_to_carry = 0U;
      U64 product = uint64_t{0};
      FOATA_UNROLL
      for (uint32_t k = 0; k < M::kSteps; ++k) {
        constexpr uint32_t kPerWord = M::kSteps / 4;
        U64 word = k % kPerWord == 0 ? words[k / kPerWord] : product;
        product = scale(word, first_total + k);
        draws[k] = min(high(product), first + k);
        if ((k + 1) % kPerWord == 0) nearest_to_carry = max(nearest_to_carry, low(product));
      }
      // A vector has lanes in doubt so often that the block's own totals are worth a subtraction.
      if constexpr (M::kKind == Kind::whole && !std::is_integral_v<U32>) {
        return ~3U - first_total < nearest_to_carry;
      }
      return doubt_ < nearest_to_carry;
    }
  }

  // As `draw`, for blocks that `estimate` has left in doubt.
  template <class S, class Index>
  FOATA_INLINE auto settle(const S& stream, Index block) const {
    return draw(Method<Kind::large>{}, stream, block);
  }

 private:
  FOATA_INLINE uint32_t exact_from(uint64_t fraction, uint32_t step) const {
    // The fractional part of U times a whole total is uniform, and independent of the whole part.
    if (kind_ == Kind::paired && step % 2 == 1) fraction *= high(fixed_theta_) + step - 1;
    return draw_with_heavy_last(fraction, step, theta_);
  }

  template <class U64, class Index>
  static FOATA_INLINE U64 scale(U64 word, Index total) {
#ifdef __CUDA_ARCH__
    // Left alone, the compiler adds 0 to each high half.
    asm("mul.wide.u32 %0, %1, %2;" : "=l"(word) : "r"(low(word)), "r"(total));
    return word;
#else
    return mul_low(word, widen(total));
#endif
  }

  Dyadic theta_;
  Kind kind_;
  uint32_t doubt_ = 0;
  int point_ = 32;
  // For the fractional method, which has a point of its own: theta, the point, 1, and the bits
  // before the point. A GPU would work the last two out again for each block.
  uint32_t short_theta_ = 0;
  int short_point_ = 0;
  uint32_t unit_ = 0;
  uint32_t whole_bits_ = 0;
  uint64_t fixed_theta_ = 0;  // floor(theta 2^point_)
};

}  // namespace foata
