#include <thrust/execution_policy.h>
#include <thrust/system_error.h>
#include <thrust/tabulate.h>

#include <string>

#include "foata/core/error.hpp"
#include "kernels/block_tally.cuh"
#include "kernels/device_wide.hpp"

namespace foata::gpu {
namespace {

__global__ void __launch_bounds__(block_threads(Shape::lanes))
    add_products(const __grid_constant__ Launch launch) {
  const ValueTarget& x = launch.targets[0];
  const ValueTarget& y = launch.targets[1];
  // A thread sums by itself for as long as no thread of its warp changes slot.
  std::array<uint64_t, kProductDigits> sums{};
  uint32_t sums_slot = 0;
  const auto flush = [&] {
    for_each_slot(sums_slot, true, [&](uint32_t slot, bool is_own) {
      uint64_t* digits = cells_of_block(launch) + launch.count_cell + slot * kProductDigits;
      FOATA_UNROLL
      for (uint32_t k = 0; k < kProductDigits; ++k)
        add_across_warp(digits + k, is_own ? sums[k] : 0);
    });
    sums = {};
  };
  for (uint32_t first = blockIdx.x * blockDim.x; first < launch.samples;
       first += gridDim.x * blockDim.x) {
    const uint32_t sample = first + threadIdx.x;
    const Term one = x.column.term_of(sample < launch.samples ? x.row[sample] : 0);
    const Term other = y.column.term_of(sample < launch.samples ? y.row[sample] : 0);
    if (Warp::count(slot_of_product(one, other) != sums_slot) > 0) flush();
    sums_slot = slot_of_product(one, other);
    for_each_product_digit(one.magnitude, other.magnitude,
                           [&](uint32_t k, uint32_t digit) { sums[k] += digit; });
  }
  flush();
}

__global__ void __launch_bounds__(block_threads(Shape::lanes))
    tally_row(const __grid_constant__ Launch launch) {
  const uint32_t sample = blockIdx.x * blockDim.x + threadIdx.x;
  const bool has_sample = sample < launch.samples;
  const Values<uint64_t, 1> value{has_sample ? launch.targets[0].row[sample] : 0};
  tally(launch, value, sample, has_sample);
}

struct MergedCell {
  const uint64_t* copies;
  uint32_t copy_count;
  uint64_t cells;
  uint32_t maximum_cells;

  __host__ __device__ uint64_t operator()(uint64_t cell) const {
    uint64_t merged = 0;
    for (uint32_t copy = 0; copy < copy_count; ++copy) {
      const uint64_t value = copies[copy * cells + cell];
      merged = cell >= maximum_cells ? merged + value : value > merged ? value : merged;
    }
    return merged;
  }
};

struct ObjectWord {
  const uint32_t* interleaved;
  uint32_t interleave;
  uint64_t words;

  __host__ __device__ uint32_t operator()(uint64_t index) const {
    return interleaved[interleaved_start(index / words, words, interleave) +
                       index % words * interleave];
  }
};

template <class T, class Function>
void tabulate(T* out, uint64_t size, Function function) {
  try {
#ifdef __CUDACC__
    thrust::tabulate(thrust::cuda::par.on(cudaStreamPerThread), out, out + size, function);
#else
    thrust::tabulate(thrust::device, out, out + size, function);
#endif
  } catch (const thrust::system_error& error) {
    throw Fault(std::string("the GPU failed to collect results: ") + error.what());
  }
}

}  // namespace

DeviceKernel product_kernel() { return {add_products}; }
DeviceKernel row_kernel() { return {tally_row}; }

void merge_copies(const uint64_t* copies, uint32_t copy_count, uint64_t cells,
                  uint32_t maximum_cells, uint64_t* total) {
  tabulate(total, cells, MergedCell{copies, copy_count, cells, maximum_cells});
}

void separate_objects(const uint32_t* interleaved, uint32_t interleave, uint64_t samples,
                      uint64_t words, uint32_t* separate) {
  tabulate(separate, samples * words, ObjectWord{interleaved, interleave, words});
}

}  // namespace foata::gpu
