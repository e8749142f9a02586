// Stands in for kernels/ where there is no CUDA toolkit.
#include "foata/core/error.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata {

const GpuSurvey& survey_gpus() {
  static const GpuSurvey survey{
      .obstacle = "this build has no CUDA support, as nvcc was not found or was switched off"};
  return survey;
}

void confine_to_gpu(uint32_t /*number*/) {}
void use_gpu(uint32_t /*index*/) { throw BadInput(survey_gpus().obstacle); }
const GpuInfo& current_gpu() { throw BadInput(survey_gpus().obstacle); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real one keeps the plan
std::unique_ptr<Backend> make_cuda_backend(Plan /*plan*/, const Work& /*work*/,
                                           uint32_t /*host_threads*/) {
  throw BadInput(survey_gpus().obstacle);
}

std::shared_ptr<std::byte> make_device_array(uint64_t /*bytes*/) {
  throw BadInput(survey_gpus().obstacle);
}

void copy_on_device(void* /*to*/, const void* /*from*/, uint64_t /*bytes*/) {
  throw BadInput(survey_gpus().obstacle);
}

}  // namespace foata
