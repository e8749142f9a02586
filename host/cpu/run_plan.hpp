// Runs all the passes of a plan on one chunk.
#pragma once

#include "host/models/plan.hpp"

namespace foata {

// The chunk gives the samples, the memory, the tables and the listener; the rest is filled in for
// each pass. Column c of the values starts at values + c * stride. Returns false if abandoned.
bool run_plan(const Plan& plan, Isa isa, Chunk chunk, uint64_t* values, uint64_t stride);

}  // namespace foata
