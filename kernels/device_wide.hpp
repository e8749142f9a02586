// Work on a whole batch, after its samplers have run. Only this file's source includes Thrust,
// which is slow to compile.
#pragma once

#include "kernels/launch.hpp"

namespace foata::gpu {

// Adds the products of the rows of targets 0 and 1 to the digits at `count_cell`. It takes blocks
// of the lanes shape, in any number.
DeviceKernel product_kernel();

// Tallies the row of target 0. It takes blocks of the lanes shape, with a thread for each sample.
DeviceKernel row_kernel();

// total[k] is the largest of the copies' cells k for k < maximum_cells, and their sum for the rest.
void merge_copies(const uint64_t* copies, uint32_t copy_count, uint64_t cells,
                  uint32_t maximum_cells, uint64_t* total);

// Lays interleaved objects end to end.
void separate_objects(const uint32_t* interleaved, uint32_t interleave, uint64_t samples,
                      uint64_t words, uint32_t* separate);

}  // namespace foata::gpu
