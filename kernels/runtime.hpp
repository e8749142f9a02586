// The CUDA runtime calls that the back end makes, each with its status checked. All work goes to
// the calling thread's own stream, so that jobs on several threads share the device.
#pragma once

#include <cstddef>
#include <memory>

#include "kernels/launch.hpp"

namespace foata::gpu {

// The device has too little free memory; smaller batches may fit.
struct OutOfMemory {};

// Makes it the calling thread's device. `ordinal` is CUDA's number for it.
void set_device(int ordinal);

// Gives the thread its device back at the end of a scope, for the other libraries that it calls.
class DeviceKeeper {
 public:
  DeviceKeeper();
  DeviceKeeper(const DeviceKeeper&) = delete;
  DeviceKeeper& operator=(const DeviceKeeper&) = delete;
  ~DeviceKeeper();

 private:
  int ordinal_ = -1;
};

void* allocate(uint64_t bytes);
void release(void* memory) noexcept;

template <class T>
using Buffer = std::unique_ptr<T, decltype(&release)>;

template <class T>
Buffer<T> make_buffer(uint64_t size = 0) {
  return {size == 0 ? nullptr : static_cast<T*>(allocate(size * sizeof(T))), release};
}

uint64_t free_bytes();
uint32_t resident_blocks(const DeviceKernel& kernel, uint32_t threads, uint64_t shared_bytes);

// These two return at once.
void clear(void* memory, uint64_t bytes);
void launch(const DeviceKernel& kernel, uint32_t blocks, uint32_t threads, uint64_t shared_bytes,
            const Launch& arguments);

// These three wait for themselves and for all that came before.
void upload(void* to, const void* from, uint64_t bytes);
void download(void* to, const void* from, uint64_t bytes);
void wait();

}  // namespace foata::gpu
