// What nvcc gives a kernel, for a host compiler. Included ahead of every kernel source.
#pragma once

#include <cuda_runtime.h>  // its qualifiers expand to nothing here

#include <atomic>
#include <cstdlib>

#include "tests/simt/device.hpp"

#define QUALIFIERS static inline  // cuRAND's
#undef __launch_bounds__
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__

#define threadIdx simt::thread_index()
#define blockIdx simt::block_index()
#define blockDim simt::block_size()
#define gridDim simt::grid_size()

inline std::uint32_t* dynamic_shared_memory() {
  return static_cast<std::uint32_t*>(simt::shared_memory());
}

inline void __syncthreads() { simt::sync_block(); }
inline void __syncwarp() { simt::sync_warp(); }

inline unsigned __ballot_sync(unsigned mask, bool predicate) {
  if (mask != ~0U) std::abort();
  return simt::vote(predicate);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int distance) {
  if (mask != ~0U) std::abort();
  return static_cast<T>(simt::read_lane(value, threadIdx.x ^ static_cast<unsigned>(distance)));
}

inline unsigned __reduce_add_sync(unsigned mask, unsigned value) {
  if (mask != ~0U) std::abort();
  return simt::sum_of_warp(value);
}

inline unsigned __reduce_min_sync(unsigned mask, unsigned value) {
  if (mask != ~0U) std::abort();
  return simt::least_of_warp(value);
}

template <class T>
T atomicAdd(T* cell, std::type_identity_t<T> value) {
  return std::atomic_ref(*cell).fetch_add(value, std::memory_order_relaxed);
}

template <class T>
T atomicMax(T* cell, std::type_identity_t<T> value) {
  // No other fiber runs between the two.
  const T old = std::atomic_ref(*cell).load(std::memory_order_relaxed);
  if (value > old) std::atomic_ref(*cell).store(value, std::memory_order_relaxed);
  return old;
}
