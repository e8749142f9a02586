// The laws that statistics tend to as n grows. Each function accepts any real argument.
#pragma once

#include <cstdint>

namespace foata {

// The variance is positive.
double gaussian_cdf(double x, double mean, double variance);

// Beta(1, theta) on [0, 1], with CDF 1 - (1 - x)^theta; theta = 0 is an atom at 1.
double beta_one_cdf(double x, double theta);
// E X^order = order! / ((theta + 1) ... (theta + order)).
double beta_one_moment(unsigned order, double theta);

// The number of trials, from 1, up to the first success. `odds` is P(success) / P(failure), which
// unlike P(success) keeps its accuracy at both extremes.
double geometric_cdf(double x, double odds);

}  // namespace foata
