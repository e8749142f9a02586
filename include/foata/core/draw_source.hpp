// Where a continuous or counting draw gets its random words.
//
// Each such draw of a sample has a number, and each number has blocks of its own, one for every
// attempt. A rejection thus shifts no other draw, and lanes do not affect each other. These blocks
// are apart from the fractions of foata/core/draws.hpp. Use a number for one draw only.
#pragma once

#include <array>

#include "foata/core/reals.hpp"
#include "foata/core/stream.hpp"

// For a long function, which the CPU compiles once in a file. Being static, it cannot stand in for
// the copy of another instruction set.
#ifdef __CUDACC__
#define FOATA_OUT_OF_LINE FOATA_INLINE
#else
#define FOATA_OUT_OF_LINE static __attribute__((noinline, flatten))
#endif

namespace foata {

// Block b of a numbered draw has purpose kFirstDrawPurpose + b.
inline constexpr uint32_t kFirstDrawPurpose = 128;
// A draw that has used this many blocks returns a central value. A true generator gets there with a
// probability below 2^-100; a stuck one would otherwise never end.
inline constexpr uint32_t kBlocksOfDraw = 60;

// An odd multiple of 2^-53 between 0 and 1, from the leading 52 bits of two words.
template <class U64>
FOATA_INLINE auto open_uniform(U64 leading, U64 trailing) {
  U64 fraction = leading << 32 | (trailing & uint64_t{0xFFFFFFFF});
  return real_from_bits(fraction >> 12 | kBitsOfOne) - (1 - 0x1p-53);
}

template <class S, class Index>
struct DrawSource {
  using Lanes = typename S::Lanes;
  using Real = RealOf<Lanes>;

  S stream;
  Index number_low;
  uint32_t number_high;
  uint32_t first_purpose = kFirstDrawPurpose;

  FOATA_INLINE auto words(uint32_t block) const {
    return stream.block(static_cast<Purpose>(first_purpose + block), number_low, number_high);
  }
  FOATA_INLINE std::array<Real, 2> uniforms(uint32_t block) const {
    auto four = words(block);
    return {open_uniform(four[0], four[1]), open_uniform(four[2], four[3])};
  }
  // The blocks after those that a draw may use, for a draw that is made of two.
  FOATA_INLINE DrawSource second() const {
    return {stream, number_low, number_high, first_purpose + kBlocksOfDraw};
  }
};

// Draw `number`, below 2^54, of every lane.
template <class S>
FOATA_INLINE DrawSource<S, uint32_t> draw_at(const S& stream, uint64_t number) {
  return {stream, low(number), high(number)};
}

// Draw 2^32 number_high + number_low, where number_low differs from lane to lane.
template <class S>
FOATA_INLINE DrawSource<S, typename S::Lanes::U32> draw_at(const S& stream,
                                                           typename S::Lanes::U32 number_low,
                                                           uint32_t number_high) {
  return {stream, number_low, number_high};
}

}  // namespace foata
