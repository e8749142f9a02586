// Limits, judged by their trend. No finite computation proves or refutes a limit, so each test
// states the slowest convergence that it allows for, and gives "inconclusive" in doubt.
#pragma once

#include <span>

#include "host/verify/finding.hpp"

namespace foata {

// Sizes are above 1 and increase, best by a constant factor.
struct TrendPoint {
  double size = 0;
  double value = 0;
  double margin = 0;  // of a sampled value
};

// Whether exact ratios tend to 1. The last six or more are extrapolated in several ways, and the
// way that moves least as points are added decides. With fewer it is judge_rough_ratios.
Finding judge_exact_ratios(std::span<const TrendPoint> ratios);

// Whether a few ratios, which may be sampled, tend to 1. They pass if a correction n^-a leads to 1.
// They fail if not even a correction 1/sqrt(log n) could, or if they are far from 1 and leaving.
Finding judge_rough_ratios(std::span<const TrendPoint> ratios);

// Whether three or more exact distances tend to 0. They pass if they keep falling at least as fast
// as (log n)^(-1/4), and fail if they level off.
Finding judge_vanishing(std::span<const TrendPoint> distances);

}  // namespace foata
