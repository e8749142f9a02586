// The power sums of a tally, by vector.
#pragma once

#include <cstdint>

// Each is a PowerSummer; see host/tally/vector_tally.hpp.

namespace foata::avx2 {
std::uint32_t sum_powers(const std::uint64_t* values, std::uint32_t count, std::uint64_t* digits);
}

namespace foata::avx512 {
std::uint32_t sum_powers(const std::uint64_t* values, std::uint32_t count, std::uint64_t* digits);
}
