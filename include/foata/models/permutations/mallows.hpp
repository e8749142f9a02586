// Mallows permutations: P(sigma) is proportional to q^inversions, for q > 0 and q != 1.
//
// Let p = min(q, 1/q). Step i draws the largest k <= i with 1 - p^k <= U (1 - p^(i+1)), a geometric
// law cut off at i. That is the number of earlier entries that are larger if q < 1, and of those
// that are smaller if q > 1. `exact` decides it in 128-bit fixed point. `draw` inverts it with a
// logarithm, and leaves to `exact` the lanes where U is within 2^-45 of a boundary.
#pragma once

#include <algorithm>
#include <cmath>

#include "foata/core/draws.hpp"
#include "foata/core/elementary.hpp"
#include "foata/models/permutations/code.hpp"

namespace foata {

class MallowsCode {
  struct Method {
    static constexpr uint32_t kSteps = 4;
    static constexpr bool kBelow2To28 = false;
    static constexpr bool kIsOftenInDoubt = false;
  };

 public:
  uint32_t n;

  MallowsCode(uint32_t size, double q)
      : n(size), is_reversed_(q > 1), rate_(std::abs(std::log(q))), reach_(-1 / rate_) {
    // The first 128 binary digits of p, by long division.
    const Dyadic exact_q = Dyadic::of(q);
    const uint64_t divisor = is_reversed_ ? exact_q.mantissa : 1;
    const uint64_t dividend = is_reversed_ ? 1 : exact_q.mantissa;
    const int digits = 128 + (is_reversed_ ? -exact_q.exponent : exact_q.exponent);
    Uint128 p = digits >= 0 ? dividend / divisor : dividend / divisor >> std::min(-digits, 63);
    uint64_t remainder = dividend % divisor;
    for (int digit = 0; digit < digits; ++digit) {
      p = 2 * p + 2 * remainder / divisor;
      remainder = 2 * remainder % divisor;
    }
    p_ = {static_cast<uint64_t>(p), static_cast<uint64_t>(p >> 64)};
  }

  uint32_t draws_per_word() const { return 1; }

  template <class S>
  FOATA_INLINE uint32_t exact(const S& stream, uint32_t step) const {
    const uint64_t fraction = fractions(stream, step / 4)[step % 4];
    constexpr Uint128 kOne = ~Uint128{0};
    std::array<Uint128, 32> squares;  // p^(2^b)
    Uint128 cut_off = kOne;
    uint32_t bits = 0;
    for (Uint128 square = Uint128{p_[1]} << 64 | p_[0]; widen(step + 1) >> bits != 0; ++bits) {
      squares[bits] = square;
      if (((step + 1) >> bits & 1) != 0) cut_off = multiply(cut_off, square);
      square = multiply(square, square);
    }
    const Uint128 bound = kOne - multiply(Uint128{fraction} << 64, kOne - cut_off);
    uint32_t k = 0;
    for (Uint128 power = kOne; bits-- > 0;) {
      const Uint128 next = multiply(power, squares[bits]);
      if (next < bound) continue;
      power = next;
      k += 1U << bits;
    }
    return to_code(k, step);
  }

  template <class Use>
  FOATA_INLINE void with_method(Use use) const {
    use(Method{});
  }

  template <class S, class Index>
  FOATA_INLINE auto draw(Method /*method*/, const S& stream, Index block) const {
    using U32 = typename S::Lanes::U32;
    using U64 = typename S::Lanes::U64;
    Words<U64> leading = stream.block(Purpose::leading_bits, block);
    Words<U64> trailing = stream.block(Purpose::trailing_bits, block);
    std::array<U32, 4> draws;
    U64 margins = uint64_t{0};  // a sign bit for doubt
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) {
      Index step = (block << 2) + k;
      auto total = expm1(to_real(widen(step + 1U)) * -rate_);
      auto u =
          real_from_bits(kBitsOfOne | (leading[k] << 32 >> 12) | (trailing[k] << 32 >> 44)) - 1.0;
      auto share = u * total;
      auto inverse = log1p(share) * reach_;
      auto nearest = inverse + kRounder;
      U64 excess = bits_of(inverse - (nearest - kRounder));
      draws[k] = to_code(low(bits_of(nearest) - (excess >> 63)), U32(step));
      // The distance to the nearest boundary, times a lower bound on the density there.
      auto distance = real_from_bits(excess << 1 >> 1) * min(rate_, 1.0);
      margins = margins | bits_of(mul_add(distance, share + 1.0, total * 0x1p-44));
    }
    for_each_lane(0x7FFFFFFFU < high(margins), [&](uint32_t lane) {
      FOATA_NO_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        const uint32_t settled = exact(stream.of_lane(lane), lane_of(block, lane) * 4 + k);
        FOATA_UNROLL
        for (uint32_t slot = 0; slot < 4; ++slot) {
          if (slot == k) draws[slot] = with_lane(draws[slot], lane, settled);
        }
      }
    });
    return draws;
  }

 private:
  // Of two fractions of 128 bits, to within 3 units.
  static FOATA_INLINE Uint128 multiply(Uint128 a, Uint128 b) {
    return (a >> 64) * (b >> 64) + ((a >> 64) * static_cast<uint64_t>(b) >> 64) +
           ((b >> 64) * static_cast<uint64_t>(a) >> 64);
  }

  template <class U32>
  FOATA_INLINE U32 to_code(U32 k, U32 step) const {
    return is_reversed_ ? min(k, step) : step - min(k, step);
  }

  bool is_reversed_;
  double rate_;   // -log p
  double reach_;  // 1 / log p
  std::array<uint64_t, 2> p_{};
};

}  // namespace foata
