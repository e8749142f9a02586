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
};

struct GpuSurvey {
  std::vector<GpuInfo> gpus;  // jobs run on the first
  std::string obstacle;       // why they cannot; empty if they can
};

// The first call starts the driver, which takes a good part of a second.
const GpuSurvey& survey_gpus();

// Throws BadInput if one sample does not fit in the device's free memory.
std::unique_ptr<Backend> make_cuda_backend(Plan plan, const Work& work, uint32_t host_threads);

// For samples that stay on the first GPU. Throws std::bad_alloc.
std::shared_ptr<std::byte> make_device_array(uint64_t bytes);
// Waits until it is done, so that any stream may read the copy.
void copy_on_device(void* to, const void* from, uint64_t bytes);

}  // namespace foata
