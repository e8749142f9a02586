// Exact laws of the statistics of record-biased permutations, for any finite theta >= 0.
//
// With d_j = theta + j - 1, the law p_j at length j follows from that at j - 1:
//   records      p_j(k) = [(j - 1) p(k) + theta p(k - 1)] / d_j
//   descents     p_j(k) = [(theta + k) p(k) + (j - k) p(k - 1)] / d_j
//   inversions   p_j(k) = [theta p(k) + p(k - 1) + ... + p(k - j + 1)] / d_j
// and the first value has P(k + 1) / P(k) = (n - k) / (theta + n - k - 1).
//
// Tails below 1e-300 are left out. Each limit below takes a few seconds at the worst theta; a
// larger n is refused with BadInput.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::record_biased {

inline constexpr std::uint64_t kLargestRecordsLawN = 1'000'000;
inline constexpr std::uint64_t kLargestDescentsLawN = 200'000;
inline constexpr std::uint64_t kLargestInversionsLawN = 2'000;
inline constexpr std::uint64_t kLargestFirstLawN = 10'000'000;

DiscreteLaw records_law(std::uint64_t n, double theta);
DiscreteLaw descents_law(std::uint64_t n, double theta);
DiscreteLaw inversions_law(std::uint64_t n, double theta);
DiscreteLaw first_law(std::uint64_t n, double theta);

}  // namespace foata::record_biased
