#include "host/driver/choose_backend.hpp"

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/cpu/threaded_backend.hpp"
#include "host/reference/reference_backend.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata {
namespace {

constexpr uint64_t kLanesPerMultiprocessor = 1024;

// One thread of a GPU is far slower than a core, and a warp somewhat slower.
uint64_t samples_to_match_a_core(const Plan& plan) {
  return plan.has_shape(Shape::scratch) ? 128 : 16;
}

bool is_mostly_for_the_host(const Plan& plan) {
  double nanoseconds = 0;
  for (const Pass& pass : plan.passes) nanoseconds += pass.on_host ? pass.step_nanoseconds : 0;
  return nanoseconds * 1e-9 > 0.75 * plan.cpu_seconds();
}

std::unique_ptr<Backend> on_cpu(const Job& job, uint64_t samples, uint64_t expected_samples) {
  return make_cpu_backend(
      job.experiment().plan(job.demand(expected_samples, cpu_lanes(job.execution))),
      job.work(samples), job.execution);
}

std::unique_ptr<Backend> on_gpu(const Job& job, uint64_t samples, uint64_t expected_samples) {
  const GpuSurvey& survey = survey_gpus();
  if (!survey.obstacle.empty()) throw BadInput("no usable GPU: " + survey.obstacle);
  const uint64_t lanes = survey.gpus.front().multiprocessors * kLanesPerMultiprocessor;
  return make_cuda_backend(job.experiment().plan(job.demand(expected_samples, lanes)),
                           job.work(samples), thread_count(job.execution.threads));
}

ChosenBackend choose_automatically(const Job& job, uint64_t samples, uint64_t expected_samples) {
  const Plan plan = job.experiment().plan(job.demand(samples, 0));
  const uint32_t threads = thread_count(job.execution.threads);
  const double seconds = plan.cpu_seconds() * static_cast<double>(expected_samples) / threads;
  const uint64_t fewest_on_gpu = samples_to_match_a_core(plan) * threads;
  std::string reason;
  if (job.product == Product::objects) {
    reason = "writing samples out is the slow part, not drawing them";
  } else if (seconds < kGpuStartSeconds) {
    reason = "too short a job to repay starting a GPU";
  } else if (is_mostly_for_the_host(plan)) {
    reason = "most of the work would stay on the host";
  } else if (expected_samples < fewest_on_gpu) {
    reason = "too few samples to fill a GPU";
  } else {
    try {
      auto backend = on_gpu(job, samples, expected_samples);
      if (backend->capacity() >= fewest_on_gpu)
        return {BackendKind::cuda, std::move(backend), "the job repays starting the GPU"};
      reason = "too few samples fit in the GPU's memory to fill it";
    } catch (const BadInput& obstacle) {
      reason = obstacle.what();
    }
  }
  return {BackendKind::cpu, on_cpu(job, samples, expected_samples), reason};
}

}  // namespace

ChosenBackend choose_backend(const Job& job, BackendKind kind, uint64_t samples,
                             uint64_t expected_samples) {
  switch (kind) {
    case BackendKind::cuda: return {kind, on_gpu(job, samples, expected_samples)};
    case BackendKind::cpu: return {kind, on_cpu(job, samples, expected_samples)};
    case BackendKind::reference:
      return {kind, make_reference_backend(job.experiment(), job.demand(samples, 0),
                                           job.work(samples), job.execution.threads)};
    case BackendKind::automatic: break;
  }
  return choose_automatically(job, samples, expected_samples);
}

double cpu_seconds_per_sample(const Job& job) {
  return job.experiment().plan(job.demand(job.samples, 0)).cpu_seconds();
}

}  // namespace foata
