// The cuda back end. A build without the toolkit has host/driver/no_cuda.cpp in its place.
#pragma once

#include <string>
#include <vector>

#include "host/driver/backend.hpp"

namespace foata {

struct GpuInfo {
  std::string name;
  int major = 0;  // of the compute capability
  int minor = 0;
  uint32_t multiprocessors = 0;
  uint64_t bytes = 0;
  int ordinal = 0;  // CUDA's number for it
};

struct GpuSurvey {
  std::vector<GpuInfo> gpus;
  std::string obstacle;  // why jobs cannot run on them; empty if they can
};

// The first call starts the driver, which takes a good part of a second.
const GpuSurvey& survey_gpus();

// Before the survey: leaves this process only one of the visible GPUs, counted round and round.
void confine_to_gpu(uint32_t number);

// For the calling thread's next back ends, by its index in the survey. CUDA's current device stays
// as it is, here and in all that follows. Throws BadInput if it cannot be had.
void use_gpu(uint32_t index);
const GpuInfo& current_gpu();

// Throws BadInput if one sample does not fit in the device's free memory.
std::unique_ptr<Backend> make_cuda_backend(Plan plan, const Work& work, uint32_t host_threads);

// For samples that stay on the first GPU. Throws std::bad_alloc.
std::shared_ptr<std::byte> make_device_array(uint64_t bytes);
// Waits until it is done, so that any stream may read the copy.
void copy_on_device(void* to, const void* from, uint64_t bytes);

}  // namespace foata
