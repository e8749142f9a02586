#include "kernels/block_tally.cuh"
#include "kernels/estimator_kernels.hpp"

namespace foata::gpu {
namespace {

__global__ void __launch_bounds__(block_threads(Shape::lanes))
    add_unit_products(const __grid_constant__ Launch launch) {
  const UnitTask& task = *reinterpret_cast<const UnitTask*>(launch.sampler.data());
  const UnitProduct product = task.products[blockIdx.x % task.product_count];
  const Strata& strata = task.strata;
  uint64_t* cells = cells_of_block(launch) + launch.count_cell + product.cell;
  const uint32_t begin = blockIdx.x / task.product_count * kUnitsPerBlock;
  const uint32_t end = min(begin + kUnitsPerBlock, launch.samples / task.unit);

  // A thread sums by itself for as long as its stratum and slot stay the same.
  std::array<uint64_t, kProductDigits> sums{};
  uint32_t sums_start = 0;
  for (uint32_t unit = begin + threadIdx.x; unit < end; unit += blockDim.x) {
    const uint64_t* values = launch.targets[0].row + unit * task.unit;
    const auto term_of = [&](Factor factor) {
      return factor.format().term_of(
          factor.of_unit(values + factor.column * task.row_length, task.unit));
    };
    const Term one = term_of(product.x);
    const Term other = term_of(product.y);
    const uint32_t stratum = strata.by_value
                                 ? strata.class_of(values[strata.column * task.row_length])
                                 : strata.in_turn(low(launch.first_sample) + unit);
    const uint32_t start =
        stratum * task.stratum_cells + slot_of_product(one, other) * kProductDigits;
    if (start != sums_start) {
      FOATA_UNROLL
      for (uint32_t k = 0; k < kProductDigits; ++k) add_to_cell(cells + sums_start + k, sums[k]);
      sums = {};
      sums_start = start;
    }
    for_each_product_digit(one.magnitude, other.magnitude,
                           [&](uint32_t k, uint32_t digit) { sums[k] += digit; });
  }
  for_each_slot(sums_start, begin + threadIdx.x < end, [&](uint32_t start, bool is_own) {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kProductDigits; ++k)
      add_across_warp(cells + start + k, is_own ? sums[k] : 0);
  });
}

__global__ void __launch_bounds__(block_threads(Shape::lanes), 1)
    tally_differences(const __grid_constant__ Launch launch) {
  const Difference& difference = *reinterpret_cast<const Difference*>(launch.sampler.data());
  clear_shared_cells(launch);
  uint32_t less = 0;
  uint32_t greater = 0;
  const uint32_t begin = blockIdx.x * kUnitsPerBlock;
  const uint32_t end = min(begin + kUnitsPerBlock, launch.samples);
  for (uint32_t first = begin; first < end; first += blockDim.x) {
    const uint32_t sample = first + threadIdx.x;
    const uint64_t one = sample < end ? launch.targets[1].row[sample] : 0;
    const uint64_t other = sample < end ? launch.targets[2].row[sample] : 0;
    less += difference.is_less(one, other);
    greater += difference.is_greater(one, other);
    tally(launch, std::array<uint64_t, 1>{difference.of(one, other)}, sample, sample < end);
  }
  add_across_warp(cells_of_block(launch) + launch.count_cell, less);
  add_across_warp(cells_of_block(launch) + launch.count_cell + 1, greater);
  flush_shared_cells<1>(launch);
}

}  // namespace

DeviceKernel unit_kernel() { return {add_unit_products}; }
DeviceKernel difference_kernel() { return {tally_differences}; }

}  // namespace foata::gpu
