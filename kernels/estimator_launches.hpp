// What variance reduction adds to a batch, once its samplers have filled the rows of values.
#pragma once

#include "kernels/batch_memory.hpp"

namespace foata::gpu {

// `common` places the tally. Does nothing for a plain run.
void launch_estimator(const Plan& plan, const Work& work, const BatchMemory& memory, Launch common,
                      SampleRange range);

}  // namespace foata::gpu
