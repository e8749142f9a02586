// foata/core/floats.hpp for vectors. A sampler that uses it lists this header in its
// foata_add_model() call.
#pragma once

#include "foata/core/floats.hpp"

#ifdef FOATA_HAS_SIMD
#include "host/cpu/vector.hpp"

namespace foata::FOATA_ISA {

using FloatTag = hn::ScalableTag<float>;
using SignedTag = hn::ScalableTag<std::int32_t>;

// The operations are friends, not templates, so that plain floats convert to vectors in them.
template <uint32_t kVectors>
struct FloatVector {
  using Bits = Vector<uint32_t, kVectors>;
  static constexpr uint32_t kParts = kVectors;
  hn::Vec<FloatTag> parts[kParts];

  FloatVector() = default;
  FOATA_INLINE FloatVector(float value) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) parts[k] = hn::Set(FloatTag{}, value);
  }

  friend FOATA_INLINE FloatVector operator+(const FloatVector& a, const FloatVector& b) {
    return by_part<FloatVector>([&](uint32_t k) { return hn::Add(a.parts[k], b.parts[k]); });
  }
  friend FOATA_INLINE FloatVector operator-(const FloatVector& a, const FloatVector& b) {
    return by_part<FloatVector>([&](uint32_t k) { return hn::Sub(a.parts[k], b.parts[k]); });
  }
  friend FOATA_INLINE FloatVector less_product(const FloatVector& a, const FloatVector& b,
                                               const FloatVector& c) {
    return by_part<FloatVector>(
        [&](uint32_t k) { return hn::NegMulAdd(b.parts[k], c.parts[k], a.parts[k]); });
  }
  friend FOATA_INLINE Bits float_bits(const FloatVector& a) {
    return by_part<Bits>([&](uint32_t k) { return hn::BitCast(Tag32{}, a.parts[k]); });
  }
  friend FOATA_INLINE Bits from_float(const FloatVector& a) {
    return by_part<Bits>(
        [&](uint32_t k) { return hn::BitCast(Tag32{}, hn::ConvertTo(SignedTag{}, a.parts[k])); });
  }
  friend FOATA_INLINE Bits sign_bits(const FloatVector& a) {
    return by_part<Bits>([&](uint32_t k) {
      return hn::BitCast(Tag32{}, hn::ShiftRight<31>(hn::BitCast(SignedTag{}, a.parts[k])));
    });
  }
};

template <uint32_t kVectors>
FOATA_INLINE FloatVector<kVectors> float_from_bits(const Vector<uint32_t, kVectors>& bits) {
  return by_part<FloatVector<kVectors>>(
      [&](uint32_t k) { return hn::BitCast(FloatTag{}, bits.parts[k]); });
}

template <uint32_t kVectors>
FOATA_INLINE FloatVector<kVectors> to_float(const Vector<uint32_t, kVectors>& whole) {
  return by_part<FloatVector<kVectors>>([&](uint32_t k) {
    return hn::ConvertTo(FloatTag{}, hn::BitCast(SignedTag{}, whole.parts[k]));
  });
}

}  // namespace foata::FOATA_ISA
#endif
