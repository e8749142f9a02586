// The recurrences that exact laws are built from.
//
// None of them subtracts, so no probability is negative and the tails keep their relative accuracy
// down to about 1e-280. Tails below kNegligible are dropped, which bounds the width of a law by
// some 75 standard deviations and keeps slow subnormal numbers out of the loops.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "host/theory/cumulants.hpp"
#include "host/theory/law.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

inline constexpr double kNegligible = 1e-300;

void drop_negligible_tails(DiscreteLaw& law);

// Scales weights to a total of 1 and drops the negligible tails.
DiscreteLaw normalised(DiscreteLaw weights);

// The law of total - X.
DiscreteLaw reflected(DiscreteLaw law, std::uint64_t total);

// The law on lowest..highest with P(k + 1) / P(k) = ratio(k), which may be infinite and, once below
// 1, stays below 1. Only values with at least `cutoff` times the mode's probability are visited.
DiscreteLaw unimodal_law(std::uint64_t lowest, std::uint64_t highest, const WideFunction& ratio,
                         double cutoff = kNegligible);

// The number of successes in the independent trials 1..count, count >= 1.
DiscreteLaw successes_law(std::uint64_t count, const std::function<Trial(Wide)>& trial);

// sums[k] = values[k] + ratio values[k - 1] + ... + ratio^(length - 1) values[k - length + 1] for
// all values.size() + length - 1 windows that meet the values, in linear time; 0 <= ratio <= 1.
void window_sums(const std::vector<double>& values, std::size_t length, double ratio,
                 std::vector<double>& sums);

}  // namespace foata
