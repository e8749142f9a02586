// Reduces values by scope: bins in the block's shared memory, power sums across the warp, and both
// into one of the device's copies of the tally.
#pragma once

#include "kernels/device_lanes.cuh"

namespace foata {

FOATA_INLINE uint64_t* cells_of_block(const Launch& launch) {
  return launch.cells + blockIdx.x % launch.copies * launch.cells_per_copy;
}

// The whole warp calls it. For each slot that a thread with `counts` has, all call
// visit(slot, whether it is this thread's). Neighbouring samples rarely differ much in scale.
template <class Visit>
FOATA_INLINE void for_each_slot(uint32_t own, bool counts, Visit visit) {
  while (Warp::count(counts) > 0) {
    const uint32_t slot = warp_max(counts ? own : 0);
    visit(slot, counts && own == slot);
    counts = counts && own != slot;
  }
}

// The whole warp calls it.
FOATA_INLINE void add_across_warp(uint64_t* cell, uint64_t value) {
  const uint64_t sum = Warp::sum(value);
  if (Warp::lane() == 0) add_to_cell(cell, sum);
}

// The whole warp calls it. Out of line, so that its registers do not weigh on the sampling loop.
static __device__ __attribute__((noinline, unused)) void add_powers(const Column& column,
                                                                    uint64_t* cells, uint64_t value,
                                                                    bool counts) {
  const uint64_t largest = warp_max(counts ? column.rank_of(value) : 0);
  const uint64_t largest_complement = warp_max(counts ? ~column.rank_of(value) : 0);
  if (Warp::lane() == 0) {
    atomicMax(atomic_cell(cells + column.extreme_cell), largest);
    atomicMax(atomic_cell(cells + column.extreme_cell + 1), largest_complement);
  }
  const Term term = column.term_of(value);
  for_each_slot(term.slot(), counts && term.magnitude != 0, [&](uint32_t slot, bool is_own) {
    // Lane k keeps the sum of digit k, in halves that cannot overflow, so one atomic adds them all.
    uint32_t low_halves = 0;
    uint32_t high_halves = 0;
    const auto add = [&](uint32_t k, uint32_t digit) {
      low_halves = select(Warp::lane() == k, warp_add(digit & 0xFFFF), low_halves);
      high_halves = select(Warp::lane() == k, warp_add(digit >> 16), high_halves);
    };
    if (!column.is_real && high(largest) == 0) {
      for_each_power_digit<1>(is_own ? value : 0, add);
    } else {
      for_each_power_digit<2>(is_own ? term.magnitude : 0, add);
    }
    Warp::add_to(cells + column.digit_cell + slot * kPowerDigits,
                 (widen(high_halves) << 16) + low_halves, kPowerDigits);
  });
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
    if (Warp::count(needs_powers) > 0) add_powers(column, cells, values[k], needs_powers);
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
