#include "host/driver/choose_backend.hpp"

#include <mutex>

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/cpu/threaded_backend.hpp"
#include "host/reference/reference_backend.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata {
namespace {

constexpr uint64_t kLanesPerMultiprocessor = 1024;
// What one GPU gets through, in seconds of a core, while another starts.
constexpr double kCoreSecondsPerGpu = 50;

// Workers share a job, and a model may fill a table when it first plans.
Plan plan_for(const Job& job, uint64_t samples, uint64_t lanes, bool on_gpu = false) {
  const std::scoped_lock lock(*job.planning);
  Demand demand = job.demand(samples, lanes);
  demand.on_gpu = on_gpu;
  return job.experiment().plan(demand);
}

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
  return make_cpu_backend(plan_for(job, expected_samples, cpu_lanes(job.execution)),
                          job.work(samples), job.execution);
}

std::unique_ptr<Backend> on_gpu(const Job& job, uint64_t samples, uint64_t expected_samples,
                                uint32_t gpu) {
  const GpuSurvey& survey = survey_gpus();
  if (!survey.obstacle.empty()) throw BadInput("no usable GPU: " + survey.obstacle);
  use_gpu(gpu);
  const uint64_t lanes = current_gpu().multiprocessors * kLanesPerMultiprocessor;
  return make_cuda_backend(plan_for(job, expected_samples, lanes, /*on_gpu=*/true),
                           job.work(samples), thread_count(job.execution.threads));
}

// Empty if there is none.
std::string reason_against_gpu(const Job& job, const Plan& plan, uint64_t expected_samples) {
  const uint32_t threads = thread_count(job.execution.threads);
  const double seconds = plan.cpu_seconds() * static_cast<double>(expected_samples) / threads;
  if (job.product == Product::objects)
    return "writing samples out is the slow part, not drawing them";
  if (seconds < kGpuStartSeconds) return "too short a job to repay starting a GPU";
  if (is_mostly_for_the_host(plan)) return "most of the work would stay on the host";
  if (expected_samples < samples_to_match_a_core(plan) * threads)
    return "too few samples to fill a GPU";
  return "";
}

ChosenBackend choose_automatically(const Job& job, uint64_t samples, uint64_t expected_samples,
                                   uint32_t gpu) {
  const Plan plan = plan_for(job, samples, 0);
  std::string reason = reason_against_gpu(job, plan, expected_samples);
  if (reason.empty()) {
    try {
      auto backend = on_gpu(job, samples, expected_samples, gpu);
      if (backend->capacity() >=
          samples_to_match_a_core(plan) * thread_count(job.execution.threads))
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
                             uint64_t expected_samples, uint32_t gpu) {
  switch (kind) {
    case BackendKind::cuda: return {kind, on_gpu(job, samples, expected_samples, gpu)};
    case BackendKind::cpu: return {kind, on_cpu(job, samples, expected_samples)};
    case BackendKind::reference:
      return {kind, make_reference_backend(job.experiment(), job.demand(samples, 0),
                                           job.work(samples), job.execution.threads)};
    case BackendKind::automatic: break;
  }
  return choose_automatically(job, samples, expected_samples, gpu);
}

uint32_t gpus_worth_using(const Job& job, uint64_t expected_samples) {
  const BackendKind kind = job.execution.backend;
  if (job.execution.gpu || (kind != BackendKind::cuda && kind != BackendKind::automatic)) return 0;
  uint64_t worthwhile = expected_samples;
  if (kind == BackendKind::automatic) {
    const Plan plan = plan_for(job, expected_samples, 0);
    const auto is_worthwhile = [&](uint64_t each) {
      return plan.cpu_seconds() * static_cast<double>(each) >= kCoreSecondsPerGpu &&
             reason_against_gpu(job, plan, each).empty();
    };
    // The survey starts the driver, so it comes last.
    worthwhile = 1;
    while (is_worthwhile(expected_samples / (worthwhile + 1)) &&
           worthwhile < survey_gpus().gpus.size()) {
      ++worthwhile;
    }
  }
  if (worthwhile <= 1 || !survey_gpus().obstacle.empty()) return 0;
  return low(min(worthwhile, uint64_t{survey_gpus().gpus.size()}));
}

double cpu_seconds_per_sample(const Job& job) {
  return plan_for(job, job.samples, 0).cpu_seconds();
}

}  // namespace foata
