#include "kernels/runtime.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "kernels/cuda_backend.hpp"
#include "kernels/device_wide.hpp"

namespace foata {
namespace {

// The runtime remembers a failure, and Thrust would take it for its own.
void forget_error() { static_cast<void>(cudaGetLastError()); }

void check(cudaError_t status, std::string_view action) {
  if (status == cudaSuccess) return;
  forget_error();
  throw Fault(fmt::format("the GPU failed {}: {} ({})", action, cudaGetErrorString(status),
                          cudaGetErrorName(status)));
}

const void* address_of(const DeviceKernel& kernel) {
  return reinterpret_cast<const void*>(kernel.function);
}

std::optional<uint32_t> only_gpu;
thread_local uint32_t current_index = 0;

cudaError_t list_gpus(std::vector<GpuInfo>& gpus) {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) return status;
  if (count == 0) return cudaErrorNoDevice;
  for (int device = 0; device < count; ++device) {
    if (only_gpu && device != static_cast<int>(*only_gpu) % count) continue;
    cudaDeviceProp properties{};
    if (const cudaError_t status = cudaGetDeviceProperties(&properties, device);
        status != cudaSuccess) {
      return status;
    }
    gpus.push_back({properties.name, properties.major, properties.minor,
                    static_cast<uint32_t>(properties.multiProcessorCount),
                    properties.totalGlobalMem, device});
  }
  const gpu::DeviceKeeper keeper;
  if (const cudaError_t status = cudaSetDevice(gpus.front().ordinal); status != cudaSuccess)
    return status;
  // This fails if the device is taken, or if the build holds no code for it.
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, address_of(gpu::product_kernel()));
}

}  // namespace

const GpuSurvey& survey_gpus() {
  static const GpuSurvey survey = [] {
    GpuSurvey found;
    const cudaError_t status = list_gpus(found.gpus);
    if (status == cudaErrorInsufficientDriver) {
      found.obstacle =
          fmt::format("no NVIDIA driver for CUDA {} is installed", CUDART_VERSION / 1000);
    } else if (status != cudaSuccess) {
      found.obstacle = cudaGetErrorString(status);
    }
    return found;
  }();
  return survey;
}

void confine_to_gpu(uint32_t number) { only_gpu = number; }

void use_gpu(uint32_t index) {
  const GpuInfo& gpu = survey_gpus().gpus.at(index);
  const gpu::DeviceKeeper keeper;
  cudaFuncAttributes attributes{};
  cudaError_t status = cudaSetDevice(gpu.ordinal);
  if (status == cudaSuccess)
    status = cudaFuncGetAttributes(&attributes, address_of(gpu::product_kernel()));
  if (status != cudaSuccess) {
    forget_error();
    throw BadInput(
        fmt::format("GPU {} ({}) cannot be used: {}; CUDA_VISIBLE_DEVICES leaves one out",
                    gpu.ordinal, gpu.name, cudaGetErrorString(status)));
  }
  current_index = index;
}

const GpuInfo& current_gpu() { return survey_gpus().gpus.at(current_index); }

std::shared_ptr<std::byte> make_device_array(uint64_t bytes) {
  use_gpu(0);
  const gpu::DeviceKeeper keeper;
  gpu::set_device(current_gpu().ordinal);
  try {
    return gpu::make_buffer<std::byte>(bytes);
  } catch (const gpu::OutOfMemory&) {
    throw std::bad_alloc();
  }
}

void copy_on_device(void* to, const void* from, uint64_t bytes) {
  const gpu::DeviceKeeper keeper;
  gpu::set_device(survey_gpus().gpus.at(0).ordinal);
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, cudaStreamPerThread),
        "to copy samples");
  gpu::wait();
}

namespace gpu {

void set_device(int ordinal) { check(cudaSetDevice(ordinal), "to become current"); }

// To set a device is to open it, so a confined process must not go back to the default one.
DeviceKeeper::DeviceKeeper() {
  if (!only_gpu && cudaGetDevice(&ordinal_) != cudaSuccess) forget_error();
}

DeviceKeeper::~DeviceKeeper() {
  if (ordinal_ >= 0 && cudaSetDevice(ordinal_) != cudaSuccess) forget_error();
}

void* allocate(uint64_t bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status == cudaErrorMemoryAllocation) {
    forget_error();
    throw OutOfMemory{};
  }
  check(status, "to allocate memory");
  return memory;
}

void release(void* memory) noexcept {
  // It can only repeat a failure of work that was already reported or is no longer wanted.
  if (cudaFree(memory) != cudaSuccess) forget_error();
}

uint64_t free_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "to report its memory");
  return free;
}

uint32_t resident_blocks(const DeviceKernel& kernel, uint32_t threads, uint64_t shared_bytes) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, address_of(kernel),
                                                      static_cast<int>(threads), shared_bytes),
        "to load a kernel");
  return max(static_cast<uint32_t>(blocks), 1U) * current_gpu().multiprocessors;
}

void clear(void* memory, uint64_t bytes) {
  if (bytes > 0) check(cudaMemsetAsync(memory, 0, bytes, cudaStreamPerThread), "to clear memory");
}

void launch(const DeviceKernel& kernel, uint32_t blocks, uint32_t threads, uint64_t shared_bytes,
            const Launch& arguments) {
  void* argument = const_cast<Launch*>(&arguments);
  check(cudaLaunchKernel(address_of(kernel), dim3(blocks), dim3(threads), &argument, shared_bytes,
                         cudaStreamPerThread),
        "to start a kernel");
}

void upload(void* to, const void* from, uint64_t bytes) {
  if (bytes == 0) return;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread),
        "to take data");
  wait();
}

void download(void* to, const void* from, uint64_t bytes) {
  if (bytes == 0) return;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread),
        "to return results");
  wait();
}

void wait() { check(cudaStreamSynchronize(cudaStreamPerThread), "while running"); }

}  // namespace gpu
}  // namespace foata
