#pragma once

#include "host/models/model.hpp"
#include "host/models/tsp/setup.hpp"

namespace foata::tsp::reference {

// One sample of `tsp` by the textbook's algorithms. It shares only the matching and the circuit.
void sample(const Setup& setup, const Stream<Solo>& stream, const Demand& demand,
            uint32_t triangle_excess, const ReferenceOutput& output);

}  // namespace foata::tsp::reference
