// Exact moments of record-biased permutations, P(sigma) proportional to theta^records.
//
// The entries c_j = #{i < j : sigma(i) > sigma(j)} of the insertion code are independent: c_j is 0
// with probability theta / (theta + j - 1), and otherwise uniform on 1..j-1. Records count the
// zeros and inversions add the entries, so their cumulants are sums over j. The means are those of
// Auger, Bouvel, Nicaud and Pivoteau, "Analysis of Algorithms for Permutations Biased by Their
// Number of Records".
//
// For every n >= 1 and finite theta >= 0, in O(log n) time. Theta = 0 is the limit law: n comes
// first and the rest is uniform.
#pragma once

#include <cstdint>
#include <optional>

#include "host/theory/law.hpp"

namespace foata::record_biased {

Moments records(std::uint64_t n, double theta);
Moments descents(std::uint64_t n, double theta);
Moments inversions(std::uint64_t n, double theta);
Moments first(std::uint64_t n, double theta);

// Empty where the variance is 0.
std::optional<LawShape> records_shape(std::uint64_t n, double theta);
std::optional<LawShape> inversions_shape(std::uint64_t n, double theta);

}  // namespace foata::record_biased
