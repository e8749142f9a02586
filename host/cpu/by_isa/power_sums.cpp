// Compiled once for each instruction set, which FOATA_ISA names.
#include "host/cpu/power_sums.hpp"

#include "foata/core/tally.hpp"

#ifdef FOATA_HAS_SIMD
#include "host/cpu/simd.hpp"

namespace foata::FOATA_ISA {
namespace {

using Lanes = Simd<1>;

// A number in each lane, as 32-bit digits with the lowest first.
template <std::size_t kDigits>
using Digits = std::array<Lanes::U64, kDigits>;

constexpr uint64_t kDigitMask = ~0U;

template <std::size_t kDigits>
FOATA_INLINE Digits<kDigits + 2> multiply(const Digits<kDigits>& x, const Digits<2>& y) {
  Digits<kDigits + 2> product;
  FOATA_UNROLL
  for (std::size_t row = 0; row < 2; ++row) {
    Lanes::U64 carry = uint64_t{0};
    FOATA_UNROLL
    for (std::size_t k = 0; k < kDigits; ++k) {
      carry = carry + mul_low(x[k], y[row]);
      if (row > 0) carry = carry + product[k + row];
      product[k + row] = carry & kDigitMask;
      carry = carry >> 32;
    }
    product[kDigits + row] = carry;
  }
  return product;
}

template <std::size_t kDigits>
FOATA_INLINE void add_from_power(const Digits<kDigits>& power, const Digits<2>& value,
                                 Digits<kPowerDigits>& sums) {
  FOATA_UNROLL
  for (std::size_t k = 0; k < kDigits; ++k) {
    Lanes::U64& sum = sums[first_digit_of_power(kDigits / 2) + k];
    sum = sum + power[k];
  }
  if constexpr (kDigits < std::size_t{2} * kPowers) {
    add_from_power(multiply(power, value), value, sums);
  }
}

}  // namespace

[[gnu::flatten]] uint32_t sum_powers(const uint64_t* values, uint32_t count, uint64_t* digits) {
  if (count < Lanes::kWidth) return 0;
  Digits<kPowerDigits> sums;
  FOATA_UNROLL
  for (Lanes::U64& sum : sums) sum = uint64_t{0};
  uint32_t done = 0;
  for (; done + Lanes::kWidth <= count; done += Lanes::kWidth) {
    Lanes::U64 whole = Lanes::U64::load(values + done);
    Digits<2> value{whole & kDigitMask, whole >> 32};
    add_from_power(value, value, sums);
  }
  FOATA_UNROLL
  for (uint32_t k = 0; k < kPowerDigits; ++k) digits[k] += Lanes::sum(sums[k]);
  return done;
}

}  // namespace foata::FOATA_ISA
#endif
