// Where and when the Wright-Fisher diffusion with some negative weights first loses such a block.
//
// Those blocks are independent squared Bessel processes, and block i dies at x_i / (2 G_i) with G_i
// of the gamma law with shape 1 - a_i. A change of clock keeps the order of the deaths.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace foata {

// The chance of no exit by the chain time tau falls as exp(-rate tau). A rate of 0 means that there
// may never be one; the functions below need a positive rate, and shares that sum to 1.
double exit_rate(std::span<const double> weights);

// For each block, the probability that it is the one.
std::vector<double> exit_law(std::span<const double> shares, std::span<const double> weights);

// In chain time. Empty unless the weights sum to less than 1.
std::optional<double> mean_exit_time(std::span<const double> shares,
                                     std::span<const double> weights);

}  // namespace foata
