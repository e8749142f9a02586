#include "host/cpu/cpu_backend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "foata/core/error.hpp"
#include "foata/core/uneven.hpp"
#include "host/cpu/power_sums.hpp"
#include "host/cpu/run_plan.hpp"
#include "host/cpu/threaded_backend.hpp"

namespace foata {
namespace {

Isa choose_isa(const Execution& execution) {
  const std::vector<Isa> usable = usable_isas();
  const Isa isa = execution.isa.value_or(usable.back());
  if (std::ranges::count(usable, isa) == 0) {
    throw BadInput(fmt::format("this processor cannot run {}", name_of(isa)));
  }
  return isa;
}

Buffer<uint32_t> place_tables(const std::vector<uint32_t>& words) {
  Buffer<uint32_t> tables(words.size());
  std::ranges::copy(words, tables.data());
  return tables;
}

class CpuBackend final : public ThreadedBackend {
 public:
  CpuBackend(Plan plan, const Work& work, const Execution& execution)
      : ThreadedBackend(work, sizes_of(plan, work), thread_count(execution.threads)),
        plan_(std::move(plan)),
        tables_(place_tables(std::exchange(plan_.tables, {}))),
        isa_(choose_isa(execution)) {}

  std::string hardware() const override {
    return fmt::format("{}, {}, {}", processor_name(), name_of(isa_), describe_threads());
  }

 private:
  // A chunk is long enough to hide the calls around it, and its objects stay in cache from one pass
  // to the next.
  static Sizes sizes_of(const Plan& plan, const Work& work) {
    constexpr double kChunkSeconds = 20e-6;
    constexpr double kLargestChunk = 20 * kChunkGranule;
    constexpr uint64_t kPooledWords = 1 << 18;
    const auto samples =
        static_cast<uint64_t>(std::clamp(kChunkSeconds / plan.cpu_seconds(), 1.0, kLargestChunk));
    const uint64_t chunk = round_up<uint64_t>(
        samples, plan.has_shape(Shape::lanes) ? kChunkGranule : work.coupling.unit());
    const bool is_pooled = std::ranges::any_of(plan.passes, [&](const Pass& pass) {
      return pass.is_uneven && pass.shape == Shape::lanes;
    });
    const uint64_t pooled = min(uint64_t{kSamplesPerLane} * kChunkGranule,
                                kPooledWords / max(plan.object_words, uint64_t{1}));
    return {.chunk = min(chunk, work.samples),
            .steps = max(plan.steps(), uint64_t{1}),
            .joined_chunks = is_pooled ? max(pooled / chunk, uint64_t{1}) : 1,
            .object_words = plan.object_words,
            .workspace_words = plan.largest_workspace()};
  }

  bool run(const Task& task) const override {
    const Chunk chunk{
        .seed = work().seed,
        .coupling = work().coupling,
        .first_sample = task.range.first,
        .samples = low(task.range.count),
        .objects = task.objects,
        .workspace = task.workspace,
        .tables = tables_.data(),
        .counts = task.counts,
        .keep_going = [](void* pulse,
                         uint64_t steps) { return static_cast<Pulse*>(pulse)->keep_going(steps); },
        .listener = task.pulse};
    return run_plan(plan_, isa_, chunk, task.values, task.value_stride);
  }

  PowerSummer power_summer() const override {
#ifdef __x86_64__
    if (isa_ == Isa::avx512) return avx512::sum_powers;
    if (isa_ == Isa::avx2) return avx2::sum_powers;
#endif
    return nullptr;
  }

  Plan plan_;
  Buffer<uint32_t> tables_;
  Isa isa_;
};

}  // namespace

uint64_t cpu_lanes(const Execution& execution) {
  return uint64_t{kChunkGranule} * thread_count(execution.threads);
}

std::unique_ptr<Backend> make_cpu_backend(Plan plan, const Work& work, const Execution& execution) {
  return std::make_unique<CpuBackend>(std::move(plan), work, execution);
}

}  // namespace foata
