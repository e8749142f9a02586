// Entries of a series, from the exact sums of a model's counts.
#pragma once

#include <span>

#include "host/models/result.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

void append_entry(Series& series, Wide mean, Wide squared_error);

// The integer k stands for (k - origin) / divisor.
struct Coding {
  uint64_t origin = 0;
  double divisor = 1;
};

// Appends the mean of independent samples and its standard error, from the sums of their integers
// and of the squares. Entry k of a sum counts in units of 2^(32 k).
void append_mean(Series& series, std::span<const Uint128> sum, std::span<const Uint128> squares,
                 uint64_t samples, const Coding& coding = {});

}  // namespace foata
