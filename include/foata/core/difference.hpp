// One statistic at two settings, on the same words: which is the greater, and by how much.
#pragma once

#include "foata/core/tally.hpp"

namespace foata {

struct Difference {
  struct Operand {
    uint32_t column = 0;
    bool is_real = false;
    double divisor = 1;

    // An unfinished sample counts as greater than any other.
    FOATA_INLINE double value_of(uint64_t reported) const {
      if (reported == kUnfinished) return __builtin_huge_val();
      return is_real ? __builtin_bit_cast(double, reported)
                     : static_cast<double>(reported) / divisor;
    }
  };

  Operand x;
  Operand y;
  // Integers are far cheaper to tally than reals, so x - y is reported as origin + x - y if it can.
  bool is_real = false;
  uint64_t origin = 0;

  int column = -1;           // where it goes, if anywhere
  uint64_t first_count = 0;  // of the samples with x < y; the next is for x > y

  FOATA_INLINE uint64_t of(uint64_t one, uint64_t other) const {
    if (one == kUnfinished || other == kUnfinished) return kUnfinished;
    if (!is_real) return origin + one - other;
    return __builtin_bit_cast(uint64_t, x.value_of(one) - y.value_of(other));
  }

  FOATA_INLINE bool is_less(uint64_t one, uint64_t other) const {
    return is_real ? x.value_of(one) < y.value_of(other) : one < other;
  }
  FOATA_INLINE bool is_greater(uint64_t one, uint64_t other) const {
    return is_real ? x.value_of(one) > y.value_of(other) : one > other;
  }
};

}  // namespace foata
