// Exact laws of the statistics of Mallows permutations, for any finite q > 0.
//
// Records count the zeros of the independent insertion code, inversions add its entries, descents
// count the j with c_j > c_(j-1), and P(sigma(1) = k) is proportional to q^k.
//
// Tails below 1e-300 are left out. Each limit below takes a few seconds at the worst q; a larger n
// is refused with BadInput.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::mallows {

inline constexpr std::uint64_t kLargestRecordsLawN = 1'000'000;
inline constexpr std::uint64_t kLargestDescentsLawN = 1'500;
inline constexpr std::uint64_t kLargestInversionsLawN = 2'000;
inline constexpr std::uint64_t kLargestFirstLawN = 10'000'000;

DiscreteLaw records_law(std::uint64_t n, double q);
DiscreteLaw descents_law(std::uint64_t n, double q);
DiscreteLaw inversions_law(std::uint64_t n, double q);
DiscreteLaw first_law(std::uint64_t n, double q);

}  // namespace foata::mallows
