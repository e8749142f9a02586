// What a model hands to a back end: the samplers to run on each sample, in order.
#pragma once

#include <cstring>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "host/cpu/chunk.hpp"
#include "kernels/launch.hpp"

namespace foata {

// What a plan must produce, and on what sort of machine.
struct Demand {
  std::vector<std::string> statistics;
  bool objects = false;  // the samples themselves
  // Too few samples to give each of the machine's lanes one, so that it pays to share them.
  bool few_samples = false;
  bool on_gpu = false;

  // The index in `statistics`, or -1.
  int column_of(std::string_view statistic) const;
  bool wants_any(std::initializer_list<std::string_view> names) const;
};

class HostWork;

// One sampler, with its type erased, or else work for the host (host_work.hpp).
struct Pass {
  Shape shape = Shape::lanes;
  uint64_t steps = 0;
  uint64_t workspace_words = 0;
  std::vector<int> columns;     // for each value that the sampler reports; -1 drops it
  uint64_t first_count = 0;     // where its counts start among the experiment's
  uint64_t first_table = 0;     // where its tables start among the plan's
  uint64_t busy_counts = 0;     // so many of the first are worth a GPU's shared memory
  double step_nanoseconds = 0;  // roughly, on one core; it only steers `auto` and chunk sizes
  bool is_uneven = false;       // see foata/core/uneven.hpp

  SamplerBytes sampler{};
  std::vector<ChunkRunner> on_cpu;  // by Isa
  DeviceKernel on_device;

  std::shared_ptr<const HostWork> on_host;
  std::vector<int> operands;  // the columns that it reads
};

struct Difference;

struct Plan {
  std::vector<Pass> passes;
  uint64_t object_words = 0;
  std::vector<uint32_t> tables;  // read-only data that all samples share
  // Columns that are worked out from others, after the passes.
  std::vector<std::shared_ptr<const Difference>> differences;

  // `values` names the statistic in each of the sampler's values. The sampler must be listed in a
  // foata_add_model() call, or linking fails.
  template <Sampler S>
  Pass& add(const S& sampler, double step_nanoseconds, const Demand& demand = {},
            std::initializer_list<std::string_view> values = {}) {
    static_assert(sizeof(S) <= sizeof(SamplerBytes));
    Pass& pass = passes.emplace_back();
    pass.shape = S::kShape;
    pass.steps = sampler.steps();
    pass.workspace_words = sampler.workspace_words();
    pass.step_nanoseconds = step_nanoseconds;
    if constexpr (requires { sampler.is_uneven(); }) pass.is_uneven = sampler.is_uneven();
    for (const std::string_view name : values) pass.columns.push_back(demand.column_of(name));
    std::memcpy(pass.sampler.data(), &sampler, sizeof sampler);
    pass.on_cpu = {run_chunk<S, Isa::portable>};
#ifdef __x86_64__
    pass.on_cpu.insert(pass.on_cpu.end(), {run_chunk<S, Isa::avx2>, run_chunk<S, Isa::avx512>});
#endif
#ifdef FOATA_HAS_CUDA
    pass.on_device = device_kernel<S>();
#endif
    return pass;
  }

  // Of one sample, over all passes.
  uint64_t steps() const;
  double cpu_seconds() const;

  bool has_shape(Shape shape) const;
  uint64_t largest_workspace() const;
};

}  // namespace foata
