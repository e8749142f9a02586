// Filling the cells of a batch with the help of SIMD.
#pragma once

#include "host/tally/layout.hpp"

namespace foata {

// Adds the digits of the powers of as many magnitudes as fill whole vectors, and returns how many.
using PowerSummer = uint32_t (*)(const uint64_t* magnitudes, uint32_t count, uint64_t* digits);

// As in tally.hpp, with the same result. `by_vector` may be null.
void tally_values(const TallyLayout& layout, const uint64_t* values, uint64_t stride,
                  uint64_t samples, uint64_t* cells, PowerSummer by_vector);

}  // namespace foata
