// One fraction of a sample, by its number.
#pragma once

#include "foata/core/draws.hpp"
#include "foata/models/partitions/drawn_steps.hpp"
#include "host/driver/interruption.hpp"

namespace foata::reference {

// A loop that takes its fractions in turn can be interrupted here.
inline Fraction<uint64_t> fraction_at(const Stream<Solo>& stream, uint64_t number) {
  interruption_point(number);
  return fraction_of(fractions(stream, number / 4)[number % 4]);
}

}  // namespace foata::reference
