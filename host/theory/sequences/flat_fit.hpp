// The flat law of greatest entropy: P(s) in proportion to the product of w_t(s_t), with weights
// that make P(s_t = k) = N_k / N at every position. They are fitted by iterative proportional
// scaling.
#pragma once

#include <optional>

#include "host/theory/sequences/design.hpp"

namespace foata::sequences {

inline constexpr double kMostFlatSteps = 0x1p24;  // of lattice_steps

// Design::position_weights, for 2 max N_k < N; every marginal is then right to 1e-12. Finite
// weights are not proved to exist, so it is empty if the fit has not settled after some seconds'
// work.
std::optional<std::vector<double>> fit_flat_weights(const Counts& counts);

}  // namespace foata::sequences
