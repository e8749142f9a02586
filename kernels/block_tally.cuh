// Reduces values by scope: bins in the block's shared memory, power sums across the warp, and both
// into one of the device's copies of the tally.
#pragma once

#include "kernels/device_lanes.cuh"

namespace foata {

FOATA_INLINE uint64_t* cells_of_block(const Launch& launch) {
  return launch.cells + blockIdx.x % launch.copies * launch.cells_per_copy;
}

// The whole warp calls it. Out of line, so that its registers do not weigh on the sampling loop.
static __device__ __attribute__((noinline, unused)) void add_powers(uint64_t* extremes,
                                                                    uint64_t* digits,
                                                                    uint64_t value, bool counts) {
  const auto larger = [](uint64_t a, uint64_t b) { return max(a, b); };
  const uint64_t own = counts ? value : 0;
  const uint64_t largest = warp_reduce(own, larger);
  const uint64_t largest_complement = warp_reduce(counts ? ~value : 0, larger);
  const bool leads = Warp::lane() == 0;
  if (leads) {
    atomicMax(atomic_cell(extremes), largest);
    atomicMax(atomic_cell(extremes + 1), largest_complement);
  }
  const auto add = [&](uint32_t k, uint32_t digit) {
    const uint64_t sum = Warp::sum(digit);
    if (leads) add_to_cell(digits + k, sum);
  };
  if (high(largest) == 0) {
    for_each_power_digit<1>(own, add);
  } else {
    for_each_power_digit<2>(own, add);
  }
}

// The whole warp calls it; `reports` is true in the threads that hold a sample's values.
template <std::size_t kCount>
FOATA_INLINE void tally(const Launch& launch, const std::array<uint64_t, kCount>& values,
                        uint32_t sample, bool reports) {
  uint64_t* cells = cells_of_block(launch);
  FOATA_UNROLL
  for (uint32_t k = 0; k != kCount; ++k) {
    const ValueTarget& target = launch.targets[k];
    if (reports && target.row != nullptr) target.row[sample] = values[k];
    if (!target.tallied) continue;
    const Column& column = target.column;
    const uint32_t bin = column.bin_of(values[k]);
    if (reports && launch.shared_bins > 0) {
      atomicAdd(dynamic_shared_memory() + target.shared_bin + bin, 1U);
    } else if (reports) {
      add_to_cell(cells + column.bin_cell + bin, 1);
    }
    const bool needs_powers = reports && column.needs_powers(bin);
    if (Warp::count(needs_powers) > 0) {
      add_powers(cells + column.extreme_cell, cells + column.digit_cell, values[k], needs_powers);
    }
  }
}

// The whole block calls these two, before and after it tallies.

FOATA_INLINE void clear_shared_cells(const Launch& launch) {
  const uint32_t cells = launch.shared_bins + launch.shared_counts;
  for (uint32_t cell = threadIdx.x; cell < cells; cell += blockDim.x) {
    dynamic_shared_memory()[cell] = 0;
  }
  __syncthreads();
}

template <uint32_t kCount>
FOATA_INLINE void flush_shared_cells(const Launch& launch) {
  __syncthreads();
  for (uint32_t cell = threadIdx.x; cell < launch.shared_counts; cell += blockDim.x) {
    add_to_cell(cells_of_block(launch) + launch.count_cell + cell,
                dynamic_shared_memory()[launch.shared_bins + cell]);
  }
  FOATA_UNROLL
  for (uint32_t k = 0; k != kCount; ++k) {
    const ValueTarget& target = launch.targets[k];
    if (launch.shared_bins == 0 || !target.tallied) continue;
    for (uint32_t bin = threadIdx.x; bin < target.column.bin_cells(); bin += blockDim.x) {
      add_to_cell(cells_of_block(launch) + target.column.bin_cell + bin,
                  dynamic_shared_memory()[target.shared_bin + bin]);
    }
  }
}

}  // namespace foata
