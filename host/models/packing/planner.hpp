// The samplers that a packing experiment needs.
#pragma once

#include "host/models/packing/setup.hpp"
#include "host/models/plan.hpp"

namespace foata::packing {

// A list is shuffled only if `shuffles`, whatever the setup says.
Plan plan_packing(const Setup& setup, const Demand& demand, bool shuffles);

}  // namespace foata::packing
