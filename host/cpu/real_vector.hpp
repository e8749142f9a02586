// The operations of foata/core/reals.hpp on Highway vectors.
#pragma once

#include "host/cpu/vector.hpp"

namespace foata::FOATA_ISA {

template <uint32_t kVectors>
struct RealVector {
  using Tag = hn::ScalableTag<double>;
  using Bits = Vector<uint64_t, kVectors>;
  static constexpr uint32_t kParts = Bits::kParts;
  hn::Vec<Tag> parts[kParts];

  RealVector() = default;
  FOATA_INLINE RealVector(double value) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) parts[k] = hn::Set(Tag{}, value);
  }

#define FOATA_LANEWISE(name, Operation)                                                            \
  friend FOATA_INLINE RealVector name(const RealVector& a, const RealVector& b) {                  \
    return by_part<RealVector>([&](uint32_t k) { return hn::Operation(a.parts[k], b.parts[k]); }); \
  }
  FOATA_LANEWISE(operator+, Add)
  FOATA_LANEWISE(operator-, Sub)
  FOATA_LANEWISE(operator*, Mul)
  FOATA_LANEWISE(operator/, Div)
  FOATA_LANEWISE(min, Min)
#undef FOATA_LANEWISE

  friend FOATA_INLINE RealVector mul_add(const RealVector& a, const RealVector& b,
                                         const RealVector& c) {
    return by_part<RealVector>(
        [&](uint32_t k) { return hn::MulAdd(a.parts[k], b.parts[k], c.parts[k]); });
  }
  friend FOATA_INLINE Bits bits_of(const RealVector& a) {
    return by_part<Bits>([&](uint32_t k) { return hn::BitCast(Tag64{}, a.parts[k]); });
  }
};

template <uint32_t kVectors>
FOATA_INLINE RealVector<kVectors> real_from_bits(const Vector<uint64_t, kVectors>& bits) {
  using Real = RealVector<kVectors>;
  return by_part<Real>(
      [&](uint32_t k) { return hn::BitCast(typename Real::Tag{}, bits.parts[k]); });
}

}  // namespace foata::FOATA_ISA
