// foata/core/hypotenuse.hpp for vectors. A sampler that uses it lists this header in its
// foata_add_model() call.
#pragma once

#include "foata/core/hypotenuse.hpp"

#ifdef FOATA_HAS_SIMD
#include "host/cpu/vector.hpp"

namespace foata::FOATA_ISA {

template <uint32_t kVectors>
FOATA_INLINE Vector<uint32_t, kVectors> rough_hypotenuse(const Vector<uint32_t, kVectors>& dx,
                                                         const Vector<uint32_t, kVectors>& dy) {
  return by_part<Vector<uint32_t, kVectors>>([&](uint32_t k) {
    hn::RebindToSigned<Tag32> integers;
    hn::RebindToFloat<Tag32> floats;
    auto x = hn::ConvertTo(floats, hn::BitCast(integers, dx.parts[k]));
    auto y = hn::ConvertTo(floats, hn::BitCast(integers, dy.parts[k]));
    return hn::BitCast(Tag32{}, hn::ConvertTo(integers, hn::Sqrt(hn::MulAdd(x, x, hn::Mul(y, y)))));
  });
}

}  // namespace foata::FOATA_ISA
#endif
