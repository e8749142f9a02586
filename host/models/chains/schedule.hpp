// From a chain's parameters to its schedule.
#pragma once

#include "foata/models/chains/schedule.hpp"
#include "host/request/parameters.hpp"

namespace foata {

ParameterInfo observe_parameter();

// The parameter that sets the number of observations: --observe, or else --path.
std::string_view observation_option(const Parameters& parameters);

// Reads that and --burn-in, where they are given. Throws BadInput if the steps are too few.
Schedule schedule_of(const Parameters& parameters, uint64_t steps);
// With the steps of --steps, or none.
Schedule schedule_of(const Parameters& parameters);

}  // namespace foata
