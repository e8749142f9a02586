// The CUDA runtime's calls that kernels/runtime.cpp makes, with the limits that real devices set.
#include <cuda_runtime_api.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "kernels/launch.hpp"
#include "tests/simt/device.hpp"

namespace simt {

Device& device() {
  static Device state;
  return state;
}

}  // namespace simt

namespace {

using simt::device;

std::recursive_mutex one_call_at_a_time;
std::map<void*, std::size_t> allocations;

cudaError_t status() {
  const std::scoped_lock lock(one_call_at_a_time);
  const auto failing = device().failing_launch;
  return failing && device().launches > *failing ? cudaErrorIllegalAddress : cudaSuccess;
}

}  // namespace

const char* cudaGetErrorName(cudaError_t /*error*/) { return "simulated"; }
const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorIllegalAddress ? "an illegal memory access was encountered"
                                          : "invalid call";
}
cudaError_t cudaGetLastError() { return status(); }
cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return status(); }
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* /*attributes*/, const void* /*kernel*/) {
  return status();
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int /*device*/) {
  *prop = {.name = "simulated device"};
  prop->multiProcessorCount = 1;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                          int /*threads*/,
                                                          size_t /*shared_bytes*/) {
  *blocks = 2;
  return status();
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  const std::scoped_lock lock(one_call_at_a_time);
  *total = device().free_bytes;
  *free = device().free_bytes - device().allocated_bytes;
  return status();
}

cudaError_t cudaMalloc(void** memory, size_t size) {
  const std::scoped_lock lock(one_call_at_a_time);
  if (device().allocated_bytes + device().hidden_bytes + size > device().free_bytes)
    return cudaErrorMemoryAllocation;
  *memory = std::memset(std::malloc(size), 0xA5, size);
  allocations[*memory] = size;
  device().allocated_bytes += size;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(one_call_at_a_time);
  device().allocated_bytes -= allocations.extract(memory).mapped();
  std::free(memory);
  return status();
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t count, cudaStream_t /*stream*/) {
  std::memset(memory, value, count);
  return status();
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  std::memcpy(dst, src, count);
  if (kind == cudaMemcpyDeviceToHost && device().corrupts_results)
    ++static_cast<char*>(dst)[count / 16 * 8];
  return status();
}

cudaError_t cudaLaunchKernel(const void* func, dim3 blocks, dim3 threads, void** args,
                             size_t shared_bytes, cudaStream_t /*stream*/) {
  if (blocks.x == 0 || blocks.x >= 1U << 31 || threads.x > 1024 || shared_bytes > 48 << 10)
    return cudaErrorInvalidValue;
  const std::scoped_lock lock(one_call_at_a_time);
  // A fault shows only in the calls after the launch.
  if (const cudaError_t earlier = status(); earlier != cudaSuccess) return earlier;
  ++device().launches;
  if (status() != cudaSuccess) return cudaSuccess;

  struct Call {
    void (*kernel)(foata::Launch);
    const foata::Launch* launch;
  } call{reinterpret_cast<void (*)(foata::Launch)>(const_cast<void*>(func)),
         static_cast<const foata::Launch*>(args[0])};
  const auto invoke = [](void* erased) {
    static_cast<Call*>(erased)->kernel(*static_cast<Call*>(erased)->launch);
  };
  simt::run_grid(blocks.x, threads.x, shared_bytes, invoke, &call);
  return cudaSuccess;
}
