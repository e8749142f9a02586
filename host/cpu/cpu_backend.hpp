// The cpu back end: a plan's samplers, on SIMD lanes and threads.
#pragma once

#include "host/driver/backend.hpp"
#include "host/request/request.hpp"

namespace foata {

// How many samples the CPU can advance side by side.
uint64_t cpu_lanes(const Execution& execution);

std::unique_ptr<Backend> make_cpu_backend(Plan plan, const Work& work, const Execution& execution);

}  // namespace foata
