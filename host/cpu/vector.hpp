// The lane-by-lane operations of foata/core/scalar_ops.hpp on Highway vectors, for the one
// instruction set that this translation unit is compiled for.
//
// A value spans kVectors hardware vectors, whose work overlaps. Do not declare a local one `const`:
// GCC 12 then keeps it in memory.
#pragma once

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>

#include "foata/core/scalar_ops.hpp"

namespace foata::FOATA_ISA {

namespace hn = hwy::HWY_NAMESPACE;

using Tag8 = hn::ScalableTag<std::uint8_t>;
using Tag32 = hn::ScalableTag<uint32_t>;
using Tag64 = hn::ScalableTag<uint64_t>;

inline constexpr uint32_t kVectorWidth = hn::MaxLanes(Tag32{});

// AVX-512 masks an addition for free; elsewhere a mask is a vector of -1 and 0.
inline constexpr bool kHasMaskRegisters = HWY_TARGET <= HWY_AVX3;

template <int kChange, class Tag>
FOATA_INLINE hn::Vec<Tag> add_if(Tag tag, hn::Mask<Tag> mask, hn::Vec<Tag> value) {
  if constexpr (kHasMaskRegisters) {
    return hn::IfThenElse(mask, hn::Add(value, hn::Set(tag, static_cast<hn::TFromD<Tag>>(kChange))),
                          value);
  } else if constexpr (kChange == 1) {
    return hn::Sub(value, hn::VecFromMask(tag, mask));
  } else {
    return hn::Add(value, hn::VecFromMask(tag, mask));
  }
}

FOATA_INLINE auto halves(hn::Vec<Tag64> part) { return hn::BitCast(Tag32{}, part); }

// The value of type Pack whose part k is make(k).
template <class Pack, class Make>
FOATA_INLINE Pack by_part(Make make) {
  Pack pack;
  FOATA_UNROLL
  for (uint32_t k = 0; k < Pack::kParts; ++k) pack.parts[k] = make(k);
  return pack;
}

// The operations are friends, not templates, so that plain integers convert to vectors in them.
#define FOATA_LANEWISE(Result, name, Type, Operation)                                          \
  friend FOATA_INLINE Result name(const Type& a, const Type& b) {                              \
    return by_part<Result>([&](uint32_t k) { return hn::Operation(a.parts[k], b.parts[k]); }); \
  }

template <uint32_t kVectors>
struct VectorMask {
  static constexpr uint32_t kParts = kVectors;
  hn::Mask<Tag32> parts[kParts];

  FOATA_LANEWISE(VectorMask, both, VectorMask, And)
  FOATA_LANEWISE(VectorMask, either, VectorMask, Or)

  // Bit k is lane k.
  FOATA_INLINE uint64_t bits() const {
    uint64_t all = 0;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) {
      std::array<std::uint8_t, 8> bytes;
      hn::StoreMaskBits(Tag32{}, parts[k], bytes.data());
      hwy::UnsignedFromSize<kVectorWidth / 8> part = 0;
      std::memcpy(&part, bytes.data(), sizeof part);
      all |= uint64_t{part} << (k * kVectorWidth);
    }
    return all;
  }

  template <class Visit>
  friend FOATA_INLINE void for_each_lane(const VectorMask& mask, Visit visit) {
    for (uint64_t bits = mask.bits(); __builtin_expect(bits != 0, 0); bits &= bits - 1) {
      visit(static_cast<uint32_t>(std::countr_zero(bits)));
    }
  }
};

template <class T, uint32_t kVectors>
struct Vector {
  using Tag = hn::ScalableTag<T>;
  using Mask = VectorMask<kVectors>;
  static constexpr uint32_t kParts = kVectors * sizeof(T) / sizeof(uint32_t);
  static constexpr uint32_t kPartWidth = hn::MaxLanes(Tag{});
  hn::Vec<Tag> parts[kParts];

  Vector() = default;
  FOATA_INLINE Vector(T value) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) parts[k] = hn::Set(Tag{}, value);
  }

  static FOATA_INLINE Vector lane_numbers() {
    return by_part<Vector>([](uint32_t k) { return hn::Iota(Tag{}, k * kPartWidth); });
  }
  static FOATA_INLINE Vector load(const T* from) {
    return by_part<Vector>([&](uint32_t k) { return hn::LoadU(Tag{}, from + k * kPartWidth); });
  }
  FOATA_INLINE void store(T* to) const {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kParts; ++k) hn::StoreU(parts[k], Tag{}, to + k * kPartWidth);
  }

  FOATA_LANEWISE(Vector, operator+, Vector, Add)
  FOATA_LANEWISE(Vector, operator-, Vector, Sub)
  FOATA_LANEWISE(Vector, operator&, Vector, And)
  FOATA_LANEWISE(Vector, operator|, Vector, Or)
  FOATA_LANEWISE(Vector, operator^, Vector, Xor)
  FOATA_LANEWISE(Vector, min, Vector, Min)
  FOATA_LANEWISE(Vector, max, Vector, Max)

  friend FOATA_INLINE Vector operator<<(const Vector& a, int bits) {
    return by_part<Vector>([&](uint32_t k) { return hn::ShiftLeftSame(a.parts[k], bits); });
  }
  friend FOATA_INLINE Vector operator>>(const Vector& a, int bits) {
    return by_part<Vector>([&](uint32_t k) { return hn::ShiftRightSame(a.parts[k], bits); });
  }

  // For 64-bit lanes.

  friend FOATA_INLINE Vector mul_low(const Vector& a, const Vector& b) {
    return by_part<Vector>(
        [&](uint32_t k) { return hn::MulEven(halves(a.parts[k]), halves(b.parts[k])); });
  }
  friend FOATA_INLINE auto low(const Vector& a) {
    return by_part<Vector<uint32_t, kVectors>>([&](uint32_t k) {
      return hn::ConcatEven(Tag32{}, halves(a.parts[2 * k + 1]), halves(a.parts[2 * k]));
    });
  }
  friend FOATA_INLINE auto high(const Vector& a) {
    return by_part<Vector<uint32_t, kVectors>>([&](uint32_t k) {
      return hn::ConcatOdd(Tag32{}, halves(a.parts[2 * k + 1]), halves(a.parts[2 * k]));
    });
  }

  // For 32-bit lanes.

  FOATA_LANEWISE(Mask, operator==, Vector, Eq)
  FOATA_LANEWISE(Mask, operator<, Vector, Lt)
  FOATA_LANEWISE(Vector, operator*, Vector, Mul)
  FOATA_LANEWISE(Vector, operator<<, Vector, Shl)
  FOATA_LANEWISE(Vector, operator>>, Vector, Shr)

  friend FOATA_INLINE Vector gather(const T* table, const Vector& index) {
    return by_part<Vector>([&](uint32_t k) {
      return hn::GatherIndex(Tag{}, table, hn::BitCast(hn::RebindToSigned<Tag>{}, index.parts[k]));
    });
  }
  friend FOATA_INLINE Vector look_up(const T* table, [[maybe_unused]] uint32_t size,
                                     const Vector& index) {
#if HWY_TARGET <= HWY_AVX3
    // One permutation reads 32 words, and a gather costs about eight.
    if (size <= 8 * 32) {
      Vector found = by_part<Vector>([&](uint32_t k) {
        return hn::TableLookupLanes(hn::LoadU(Tag{}, table),
                                    hn::IndicesFromVec(Tag{}, (index & 15U).parts[k]));
      });
      Vector offset = index - size % 32;
      const T* const end = table + size;
      FOATA_NO_UNROLL
      for (const T* words = table + size % 32; words != end; words += 32, offset = offset - 32U) {
        __m512i first = _mm512_loadu_si512(words);
        __m512i second = _mm512_loadu_si512(words + 16);
        Vector here = by_part<Vector>([&](uint32_t k) {
          return hn::Vec<Tag>{_mm512_permutex2var_epi32(first, offset.parts[k].raw, second)};
        });
        found = select(offset < 32U, here, found);
      }
      return found;
    }
#endif
    return gather(table, index);
  }

  friend FOATA_INLINE auto widen(const Vector& a) {
    return by_part<Vector<uint64_t, kVectors>>([&](uint32_t k) {
      hn::Half<Tag> half;
      auto part = a.parts[k / 2];
      return hn::PromoteTo(Tag64{},
                           k % 2 == 0 ? hn::LowerHalf(half, part) : hn::UpperHalf(half, part));
    });
  }
  friend FOATA_INLINE Vector increment_if(const Mask& mask, const Vector& a) {
    return by_part<Vector>([&](uint32_t k) { return add_if<1>(Tag{}, mask.parts[k], a.parts[k]); });
  }
  friend FOATA_INLINE Vector decrement_if(const Mask& mask, const Vector& a) {
    return by_part<Vector>(
        [&](uint32_t k) { return add_if<-1>(Tag{}, mask.parts[k], a.parts[k]); });
  }
  friend FOATA_INLINE Vector select(const Mask& mask, const Vector& yes, const Vector& no) {
    return by_part<Vector>(
        [&](uint32_t k) { return hn::IfThenElse(mask.parts[k], yes.parts[k], no.parts[k]); });
  }
  friend FOATA_INLINE Vector increment_bytes_from(const Vector& bytes, const Vector& bounds) {
    return by_part<Vector>([&](uint32_t k) {
      auto value = hn::BitCast(Tag8{}, bytes.parts[k]);
      auto bound = hn::BitCast(Tag8{}, bounds.parts[k]);
      if constexpr (kHasMaskRegisters) {
        auto raised = hn::Add(value, hn::Set(Tag8{}, 1));
        return hn::BitCast(Tag{}, hn::IfThenElse(hn::Lt(value, bound), value, raised));
      } else {
        return hn::BitCast(Tag{}, add_if<1>(Tag8{}, hn::Eq(hn::Max(value, bound), value), value));
      }
    });
  }
  friend FOATA_INLINE T lane_of(const Vector& a, uint32_t lane) {
    T value = 0;
    std::memcpy(&value, reinterpret_cast<const char*>(&a) + lane * sizeof value, sizeof value);
    return value;
  }
  friend FOATA_INLINE Vector with_lane(const Vector& old, uint32_t lane, T value) {
    return select(lane_numbers() == lane, value, old);
  }
};

#undef FOATA_LANEWISE

}  // namespace foata::FOATA_ISA
