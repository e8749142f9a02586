// The course of a process's statistics in time, as integer sums over its trajectories.
//
// An integer is summed as it is. A real is first rounded to a multiple of 2^-51 of a bound that the
// model states, so its sums too are the same in any order; one past that bound is counted apart.
#pragma once

#include "foata/core/draw_source.hpp"
#include "foata/core/sampler.hpp"
#include "foata/core/tally.hpp"

namespace foata {

struct Courses {
  // The cells of one statistic at one time. A passage uses the first alone.
  enum Cell : uint32_t {
    kValued,              // the trajectories whose value is not kUnfinished
    kPastBound,           // those of them that are missing from the sums
    kSum,                 // its two 32-bit digits
    kSquares = kSum + 2,  // its four
    kCells = kSquares + 4
  };
  // A real x is summed as x 2^exponent + kRealOrigin.
  static constexpr uint64_t kRealOrigin = uint64_t{1} << 51;

  uint32_t statistics = 0;
  // These have a bit for each statistic. None is followed unless the process is observed.
  uint32_t followed = 0;
  uint32_t reals = 0;
  uint32_t passages = 0;
  std::array<std::int16_t, kMaxValues> exponents{};

  constexpr uint32_t first_cell(uint32_t observation, uint32_t statistic) const {
    return (observation * statistics + statistic) * kCells;
  }

  // Calls add(cell, amounts) for what the value on each lane adds to the counts.
  template <class U64, class Add>
  FOATA_INLINE void for_each_cell(uint32_t observation, uint32_t statistic, U64 value,
                                  Add add) const {
    using U32 = decltype(low(value));
    const uint32_t first = first_cell(observation, statistic);
    U32 valued = select((low(value) & high(value)) == ~0U, U32(0U), U32(1U));
    add(first + kValued, widen(valued));
    if ((passages >> statistic & 1) != 0) return;
    if ((reals >> statistic & 1) != 0) {
      const double scale = real_from_bits(static_cast<uint64_t>(1023 + exponents[statistic]) << 52);
      value = bits_of(real_from_bits(value) * scale + 1.5 * kRounder) - kBitsOfRounder;
      U32 summed = select(low(value >> 52) == 0U, valued, U32(0U));
      add(first + kPastBound, widen(valued - summed));
      valued = summed;
    }
    value = value & (uint64_t{0} - widen(valued));
    constexpr uint64_t kDigit = 0xFFFFFFFF;
    add(first + kSum, value & kDigit);
    add(first + kSum + 1, value >> 32);
    U64 cross = mul_low(value, value >> 32);
    U64 bottom = mul_low(value, value);
    U64 middle = (bottom >> 32) + ((cross & kDigit) << 1);
    U64 top = mul_low(value >> 32, value >> 32) + (cross >> 32 << 1) + (middle >> 32);
    add(first + kSquares, bottom & kDigit);
    add(first + kSquares + 1, middle & kDigit);
    add(first + kSquares + 2, top & kDigit);
    add(first + kSquares + 3, top >> 32);
  }

  // Adds the values, which are the statistics at the observations [begin, end): of one sample if
  // they are plain integers, and otherwise of a sample on each lane.
  template <class C, class V>
  FOATA_INLINE void record(const C& context, uint32_t begin, uint32_t end, const V& values) const {
    add_to_courses(*this, context, begin, end, values);
  }
};

// It takes copies, so that the caller's own can stay in registers.
template <class C, class U64, std::size_t kCount>
FOATA_OUT_OF_LINE void add_to_courses(Courses courses, C context, uint32_t begin, uint32_t end,
                                      std::array<U64, kCount> values) {
  const auto add = [&](uint32_t cell, const U64& amount) {
    if constexpr (std::is_integral_v<U64>) {
      if (amount != 0) C::Lanes::Single::sum_into(context, cell, amount);
    } else {
      C::Lanes::sum_into(context, cell, amount);
    }
  };
  FOATA_NO_UNROLL
  for (uint32_t statistic = 0; statistic < kCount; ++statistic) {
    if ((courses.followed >> statistic & 1) == 0) continue;
    FOATA_NO_UNROLL
    for (uint32_t k = begin; k < end; ++k) {
      courses.for_each_cell(k, statistic, values[statistic], add);
    }
  }
}

// What a request needs of each trajectory of a process.
struct ProcessWatch {
  uint32_t wanted = 0;       // a bit for each statistic
  uint32_t state_words = 0;  // 0 unless the states themselves are wanted
  // The object holds the state at time 0 and at each observation, and not only at the end.
  bool path = false;
  Courses courses;
};

}  // namespace foata
