// Maximum-likelihood estimates of theta and q from independent permutations of any lengths.
//
// All three models are exponential families in the logarithm of their parameter, so the data matter
// only through the total of one statistic, and the estimate makes its mean equal to that total. The
// interval holds the parameters whose log-likelihood is within 1.92 of the largest: 95% by Wilks's
// theorem, which is only approximate for few data or on the boundary.
#pragma once

#include <cstdint>
#include <span>

namespace foata {

struct LengthCount {
  std::uint64_t n = 0;
  std::uint64_t permutations = 0;
};

struct FittedParameter {
  double value = 0;
  double lower = 0;
  double upper = 0;
  double log_likelihood = 0;
  // The total is the least or the greatest possible, and the value 0 or infinite.
  bool on_boundary = false;
};

// Each throws BadInput if the total is impossible, or if no permutation is longer than 1.

namespace record_biased {
FittedParameter fit(std::span<const LengthCount> lengths, __uint128_t total_records);
}

namespace ewens {
FittedParameter fit(std::span<const LengthCount> lengths, __uint128_t total_cycles);
}

namespace mallows {
FittedParameter fit(std::span<const LengthCount> lengths, __uint128_t total_inversions);
}

}  // namespace foata
