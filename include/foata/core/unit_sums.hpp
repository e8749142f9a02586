// The sums that estimators need beyond a tally's: products of two numbers for each independent unit
// of samples, kept apart by stratum. Like all cells, they are exact and merge by addition.
#pragma once

#include "foata/core/tally.hpp"

namespace foata {

// The most samples in a unit, too.
inline constexpr uint32_t kMostStrata = 16;

// One number for each unit: a sum over those of its samples that have a value in the column.
struct Factor {
  enum class Kind : uint16_t {
    one,       // of no column
    finished,  // how many they are
    integer,
    long_integer,  // their sum might pass 64 bits, so they are added as doubles
    real
  };

  Kind kind = Kind::one;
  uint16_t column = 0;

  constexpr bool operator==(const Factor&) const = default;

  // It splits the factor's words into terms.
  constexpr Column format() const { return {.is_real = kind >= Kind::long_integer}; }

  // `values` are the unit's own. Doubles are added in their order, so that back ends agree.
  FOATA_INLINE uint64_t of_unit(const uint64_t* values, uint32_t samples) const {
    uint64_t whole = kind == Kind::one;
    double real = 0;
    for (uint32_t k = 0; kind != Kind::one && k < samples; ++k) {
      const uint64_t value = values[k];
      if (value == kUnfinished) continue;
      if (kind == Kind::real) {
        real += __builtin_bit_cast(double, value);
      } else if (kind == Kind::long_integer) {
        real += static_cast<double>(value);
      } else {
        whole += kind == Kind::finished ? 1 : value;
      }
    }
    return format().is_real ? __builtin_bit_cast(uint64_t, real) : whole;
  }
};

// If there is more than one stratum, a unit is a single sample.
struct Strata {
  uint32_t count = 1;
  // Strata are classes of a column's value, or else the samples take them in turn.
  bool by_value = false;
  bool is_real = false;
  uint16_t column = 0;
  // The greatest rank in each class. Those of the last class and beyond are the greatest of all.
  std::array<uint64_t, kMostStrata - 1> bounds{};

  FOATA_INLINE uint32_t in_turn(uint32_t sample) const { return sample & (count - 1); }

  FOATA_INLINE uint32_t class_of(uint64_t value) const {
    const uint64_t rank = Column{.is_real = is_real}.rank_of(value);
    uint32_t stratum = 0;
    FOATA_UNROLL
    for (uint32_t step = kMostStrata / 2; step > 0; step /= 2)
      stratum += step * (bounds[stratum + step - 1] < rank);
    return stratum;
  }
};

struct UnitProduct {
  Factor x;
  Factor y;
  uint32_t cell = 0;  // within a stratum's; there are kProductDigits for each slot

  constexpr uint32_t slots() const { return product_slots(x.format(), y.format()); }
};

}  // namespace foata
