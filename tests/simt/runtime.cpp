// The CUDA runtime's calls that kernels/runtime.cpp makes, with the limits that real devices set.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>

#include "kernels/launch.hpp"
#include "tests/simt/device.hpp"

namespace simt {

Device& device(int number) {
  static std::array<Device, kMostDevices> states;
  return states.at(static_cast<std::size_t>(number));
}

int device_count() { return std::getenv("SIMT_SEVERAL_DEVICES") != nullptr ? kMostDevices : 1; }

}  // namespace simt

namespace {

std::recursive_mutex one_call_at_a_time;
struct Allocation {
  std::size_t bytes;
  int device;
  std::thread::id uploader{};  // until that thread waits for its stream
};
std::map<const char*, Allocation, std::greater<>> allocations;  // from the highest address down
thread_local int current = 0;

// One device cannot reach another's memory, nor one thread's stream what another's still uploads.
bool is_foreign(const void* memory) {
  const std::scoped_lock lock(one_call_at_a_time);
  const auto* address = static_cast<const char*>(memory);
  const auto below = allocations.lower_bound(address);
  if (below == allocations.end() || address >= below->first + below->second.bytes) return false;
  const std::thread::id uploader = below->second.uploader;
  return below->second.device != current ||
         (uploader != std::thread::id() && uploader != std::this_thread::get_id());
}

simt::Device& device() { return simt::device(current); }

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
cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) {
  const std::scoped_lock lock(one_call_at_a_time);
  for (auto& [address, allocation] : allocations) {
    if (allocation.uploader == std::this_thread::get_id()) allocation.uploader = {};
  }
  return status();
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* /*attributes*/, const void* /*kernel*/) {
  return status();
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = simt::device_count();
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = current;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (device >= simt::device_count()) return cudaErrorInvalidDevice;
  if (simt::device(device).is_taken) return cudaErrorDevicesUnavailable;
  current = device;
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
  allocations[static_cast<char*>(*memory)] = {size, current};
  device().allocated_bytes += size;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  const std::scoped_lock lock(one_call_at_a_time);
  const Allocation allocation = allocations.extract(static_cast<char*>(memory)).mapped();
  simt::device(allocation.device).allocated_bytes -= allocation.bytes;
  std::free(memory);
  return status();
}

cudaError_t cudaMemsetAsync(void* memory, int value, size_t count, cudaStream_t /*stream*/) {
  if (is_foreign(memory)) return cudaErrorInvalidValue;
  std::memset(memory, value, count);
  return status();
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  if (is_foreign(dst) || is_foreign(src)) return cudaErrorInvalidValue;
  std::memcpy(dst, src, count);
  if (kind == cudaMemcpyHostToDevice) {
    const std::scoped_lock lock(one_call_at_a_time);
    allocations.lower_bound(static_cast<char*>(dst))->second.uploader = std::this_thread::get_id();
  }
  if (kind == cudaMemcpyDeviceToHost && device().corrupts_results)
    ++static_cast<char*>(dst)[count / 16 * 8];
  return status();
}

cudaError_t cudaLaunchKernel(const void* func, dim3 blocks, dim3 threads, void** args,
                             size_t shared_bytes, cudaStream_t /*stream*/) {
  if (blocks.x == 0 || blocks.x >= 1U << 31 || threads.x > 1024 || shared_bytes > 48 << 10)
    return cudaErrorInvalidValue;
  const auto* launch = static_cast<const foata::Launch*>(args[0]);
  if (is_foreign(launch->tables) || is_foreign(launch->cells)) return cudaErrorInvalidValue;
  const std::scoped_lock lock(one_call_at_a_time);
  // A fault shows only in the calls after the launch.
  if (const cudaError_t earlier = status(); earlier != cudaSuccess) return earlier;
  ++device().launches;
  if (status() != cudaSuccess) return cudaSuccess;
  device().most_steps = std::max(device().most_steps, launch->end - launch->begin);
  std::this_thread::sleep_for(device().delay);

  struct Call {
    void (*kernel)(foata::Launch);
    const foata::Launch* launch;
  } call{reinterpret_cast<void (*)(foata::Launch)>(const_cast<void*>(func)), launch};
  const auto invoke = [](void* erased) {
    static_cast<Call*>(erased)->kernel(*static_cast<Call*>(erased)->launch);
  };
  simt::run_grid(blocks.x, threads.x, shared_bytes, invoke, &call);
  return cudaSuccess;
}
