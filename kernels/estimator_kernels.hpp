// The kernels of variance reduction, which read the rows of values that the samplers left. Each
// takes blocks of the lanes shape, and its own arguments in the place of a sampler.
#pragma once

#include "foata/core/difference.hpp"
#include "foata/core/unit_sums.hpp"
#include "kernels/launch.hpp"

namespace foata::gpu {

// A block takes so many units, or samples.
inline constexpr uint32_t kUnitsPerBlock = 16 * block_threads(Shape::lanes);

// Neighbouring blocks take the same units for different products, so that they share the cache.
struct UnitTask {
  Strata strata;
  std::array<UnitProduct, 8> products;
  uint32_t product_count = 0;
  uint32_t unit = 1;
  uint32_t stratum_cells = 0;
  uint64_t row_length = 0;
};

// Adds to the digits from `count_cell` on. The rows start at that of target 0.
DeviceKernel unit_kernel();

// Gives target 0 the Difference of the rows of targets 1 and 2, and counts its signs at
// `count_cell`.
DeviceKernel difference_kernel();

}  // namespace foata::gpu
