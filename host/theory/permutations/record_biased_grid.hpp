// The expected grid of a record-biased permutation at finite n, for any finite theta >= 0.
//
// The maximum of the first i entries has the law a(m) on i..n with
//   a(m + 1) / a(m) = m (n - m) / ((m - i + 1) (theta + n - m - 1)),
// and the other i - 1 entries are a uniform subset of 1..m-1. Hence
//   E #{k <= i : sigma(k) <= j} = i - sum over m > j of a(m) [i - (i - 1) j / (m - 1)].
// Only about sqrt(n) values of m matter, so a grid takes O(size sqrt(n) + size^2) time.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::record_biased {

// A larger n is refused with BadInput.
inline constexpr std::uint64_t kLargestGridN = 100'000'000;

GridMass expected_grid(std::uint64_t n, double theta, std::uint32_t size);

}  // namespace foata::record_biased
