// Exact laws of the statistics of Ewens permutations, for any finite theta >= 0.
//
// Cycles, exceedances, anti-exceedances and the smallest cycle maximum have the laws, and the
// limits on n, of their record-biased twins under Foata's map. There are k fixed points with weight
// C(n, k) theta^k D(n - k), where D(m) = (m - 1) (D(m - 1) + theta D(m - 2)) weighs the
// derangements.
//
// Tails below 1e-300 are left out. An n past its limit is refused with BadInput.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::ewens {

inline constexpr std::uint64_t kLargestFixedPointsLawN = 1'000'000;
inline constexpr std::uint64_t kLargestFirstLawN = 10'000'000;

DiscreteLaw cycles_law(std::uint64_t n, double theta);
DiscreteLaw exceedances_law(std::uint64_t n, double theta);
DiscreteLaw anti_exceedances_law(std::uint64_t n, double theta);
DiscreteLaw smallest_cycle_maximum_law(std::uint64_t n, double theta);
DiscreteLaw fixed_points_law(std::uint64_t n, double theta);
DiscreteLaw first_law(std::uint64_t n, double theta);

}  // namespace foata::ewens
