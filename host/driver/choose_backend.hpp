// Picks and builds the back end for a job.
#pragma once

#include "host/driver/job.hpp"

namespace foata {

// Starting the driver and a context takes up to about this long.
inline constexpr double kGpuStartSeconds = 0.5;

struct ChosenBackend {
  BackendKind kind;
  std::unique_ptr<Backend> backend;
  std::string reason;  // empty unless `auto` chose
};

// For up to `samples` samples, of which about `expected_samples` will be run. Throws BadInput if
// the back end that was asked for cannot serve. One on a GPU belongs to the calling thread.
ChosenBackend choose_backend(const Job& job, BackendKind kind, uint64_t samples,
                             uint64_t expected_samples, uint32_t gpu);

// How many of the visible GPUs should share the job. With 0 or 1, `choose_backend` decides.
uint32_t gpus_worth_using(const Job& job, uint64_t expected_samples);

// Roughly what one sample costs on one core.
double cpu_seconds_per_sample(const Job& job);

}  // namespace foata
