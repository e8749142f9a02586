// The operations of foata/core/reals.hpp on Highway vectors.
#pragma once

#include <type_traits>

#include "host/cpu/vector.hpp"

namespace foata::FOATA_ISA {

static_assert(HWY_NATIVE_FMA, "mul_add must round once");

using RealTag = hn::ScalableTag<double>;

template <uint32_t kVectors>
struct RealVector;

// The operations are friends, not templates, so that plain doubles convert to vectors in them.
#define FOATA_UNARY(name, Type, Operation)                                       \
  friend FOATA_INLINE Type name(const Type& a) {                                 \
    return by_part<Type>([&](uint32_t k) { return hn::Operation(a.parts[k]); }); \
  }
#define FOATA_BINARY(Result, name, Type, Operation)                                            \
  friend FOATA_INLINE Result name(const Type& a, const Type& b) {                              \
    return by_part<Result>([&](uint32_t k) { return hn::Operation(a.parts[k], b.parts[k]); }); \
  }

template <uint32_t kVectors>
struct RealMask {
  using Real = RealVector<kVectors>;
  static constexpr uint32_t kParts = 2 * kVectors;
  hn::Mask<RealTag> parts[kParts];

  FOATA_UNARY(operator!, RealMask, Not)
  FOATA_BINARY(RealMask, both, RealMask, And)
  FOATA_BINARY(RealMask, either, RealMask, Or)

  friend FOATA_INLINE bool any_lane(const RealMask& mask) {
    auto some = mask.parts[0];
    FOATA_UNROLL
    for (uint32_t k = 1; k < kParts; ++k) some = hn::Or(some, mask.parts[k]);
    return !hn::AllFalse(RealTag{}, some);
  }
  friend FOATA_INLINE Real select(const RealMask& mask, const Real& yes, const Real& no) {
    return by_part<Real>(
        [&](uint32_t k) { return hn::IfThenElse(mask.parts[k], yes.parts[k], no.parts[k]); });
  }
  friend FOATA_INLINE VectorMask<kVectors> word_mask(const RealMask& mask) {
    return high(bits_of(select(mask, 0.0, 1.0))) == 0U;
  }
};

template <uint32_t kVectors>
struct RealVector {
  using Mask = RealMask<kVectors>;
  using Bits = Vector<uint64_t, kVectors>;
  static constexpr uint32_t kParts = Bits::kParts;
  hn::Vec<RealTag> parts[kParts];

  RealVector() = default;
  FOATA_INLINE RealVector(double value) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) parts[k] = hn::Set(RealTag{}, value);
  }

  FOATA_UNARY(operator-, RealVector, Neg)
  FOATA_UNARY(abs, RealVector, Abs)
  FOATA_UNARY(floor, RealVector, Floor)
  FOATA_UNARY(sqrt, RealVector, Sqrt)
  FOATA_BINARY(RealVector, operator+, RealVector, Add)
  FOATA_BINARY(RealVector, operator-, RealVector, Sub)
  FOATA_BINARY(RealVector, operator*, RealVector, Mul)
  FOATA_BINARY(RealVector, operator/, RealVector, Div)
  FOATA_BINARY(RealVector, min, RealVector, Min)
  FOATA_BINARY(RealVector, max, RealVector, Max)
  FOATA_BINARY(Mask, operator==, RealVector, Eq)
  FOATA_BINARY(Mask, operator<, RealVector, Lt)
  FOATA_BINARY(Mask, operator<=, RealVector, Le)
  FOATA_BINARY(Mask, operator>, RealVector, Gt)
  FOATA_BINARY(Mask, operator>=, RealVector, Ge)

  friend FOATA_INLINE Mask operator!=(const RealVector& a, const RealVector& b) {
    return !(a == b);
  }
  friend FOATA_INLINE RealVector mul_add(const RealVector& a, const RealVector& b,
                                         const RealVector& c) {
    return by_part<RealVector>(
        [&](uint32_t k) { return hn::MulAdd(a.parts[k], b.parts[k], c.parts[k]); });
  }
  friend FOATA_INLINE Bits bits_of(const RealVector& a) {
    return by_part<Bits>([&](uint32_t k) { return hn::BitCast(Tag64{}, a.parts[k]); });
  }
  friend FOATA_INLINE double lane_of(const RealVector& a, uint32_t lane) {
    double value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(&a) + lane * sizeof value, sizeof value);
    return value;
  }
};

#undef FOATA_UNARY
#undef FOATA_BINARY

template <uint32_t kVectors>
FOATA_INLINE RealVector<kVectors> real_from_bits(const Vector<uint64_t, kVectors>& bits) {
  return by_part<RealVector<kVectors>>(
      [&](uint32_t k) { return hn::BitCast(RealTag{}, bits.parts[k]); });
}

template <uint32_t kVectors>
FOATA_INLINE RealMask<kVectors> real_mask(const VectorMask<kVectors>& mask) {
  using U32 = Vector<uint32_t, kVectors>;
  return real_from_bits(widen(select(mask, U32(1U), U32(0U))) << 62) > 0.0;
}

template <uint32_t kVectors>
FOATA_INLINE Vector<uint64_t, kVectors> select(
    const RealMask<kVectors>& mask, const Vector<uint64_t, kVectors>& yes,
    const std::type_identity_t<Vector<uint64_t, kVectors>>& no) {
  return bits_of(select(mask, real_from_bits(yes), real_from_bits(no)));
}

}  // namespace foata::FOATA_ISA
