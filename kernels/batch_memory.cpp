#include "kernels/batch_memory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "host/cpu/memory.hpp"
#include "host/models/host_work.hpp"

namespace foata::gpu {
namespace {

// Memory past both the samples that fill a device and kUsefulBytes would buy no speed.
constexpr uint64_t kSamplesToFill = uint64_t{1} << 18;
constexpr uint64_t kWarpsToFill = uint64_t{1} << 14;
constexpr uint64_t kUsefulBytes = uint64_t{1} << 30;
constexpr uint64_t kMostCopies = 32;
constexpr uint64_t kCellsInAllCopies = uint64_t{1} << 20;

struct SampleNeeds {
  uint64_t state_bytes = 0;
  uint64_t queue_words = 0;
  uint64_t workspace_words = 0;
  uint64_t object_words = 0;
  uint64_t separate_words = 0;
  uint64_t values = 0;

  SampleNeeds(const Plan& plan, const Work& work)
      : object_words(plan.object_words),
        separate_words(work.objects ? plan.object_words : 0),
        values(work.values || work.units != nullptr || !work.layout->pairs.empty()
                   ? work.layout->columns.size()
                   : 0) {
    for (const Pass& pass : plan.passes) {
      if (pass.steps > kStepGranule) {
        state_bytes = max(state_bytes, pass.on_device.state_bytes * threads_per_sample(pass.shape));
      }
      if (is_repacked(pass)) queue_words = 2;
      if (!has_shared_workspace(pass)) workspace_words = max(workspace_words, pass.workspace_words);
    }
  }

  uint64_t bytes() const {
    return state_bytes +
           (queue_words + workspace_words + object_words + separate_words) * sizeof(uint32_t) +
           values * sizeof(uint64_t);
  }
};

BatchMemory allocate_batch(const Plan& plan, const Work& work, const SampleNeeds& needs,
                           uint64_t capacity, uint32_t copies) {
  BatchMemory memory;
  memory.interleave =
      plan.has_shape(Shape::scratch_team) ? 1 : low(min(capacity, widen(kWarpWidth)));
  memory.capacity = capacity - capacity % memory.interleave;
  memory.copies = copies;
  memory.tables = make_buffer<uint32_t>(plan.tables.size());
  memory.cell_copies = make_buffer<uint64_t>(copies * work.layout->cells);
  memory.cells = make_buffer<uint64_t>(work.layout->cells);
  memory.running = make_buffer<uint64_t>(1);
  memory.queues = make_buffer<uint32_t>(memory.capacity * needs.queue_words);
  memory.states = make_buffer<std::byte>(memory.capacity * needs.state_bytes);
  memory.workspaces = make_buffer<uint32_t>(memory.capacity * needs.workspace_words);
  memory.objects = make_buffer<uint32_t>(memory.capacity * needs.object_words);
  memory.separate_objects = make_buffer<uint32_t>(memory.capacity * needs.separate_words);
  memory.values = make_buffer<uint64_t>(memory.capacity * needs.values);
  return memory;
}

}  // namespace

Work with_host_passes(const Plan& plan, Work work) {
  for (const Pass& pass : plan.passes) {
    if (!pass.on_host) continue;
    work.values = true;
    work.objects |= pass.on_host->object_use() != ObjectUse::none;
  }
  return work;
}

bool has_shared_workspace(const Pass& pass) {
  return !is_scratch(pass.shape) ||
         (pass.steps <= kStepGranule &&
          pass.workspace_words * samples_per_block(pass.shape) * sizeof(uint32_t) <= kSharedBytes);
}

bool is_repacked(const Pass& pass) { return pass.is_uneven && pass.steps > kStepGranule; }

BatchMemory reserve_batch_memory(const Plan& plan, const Work& work) {
  const SampleNeeds needs(plan, work);
  const uint64_t cells = max(work.layout->cells, uint64_t{1});
  const uint32_t copies = low(std::clamp<uint64_t>(kCellsInAllCopies / cells, 1, kMostCopies));
  const uint64_t fixed_bytes =
      (copies + 1) * cells * sizeof(uint64_t) + plan.tables.size() * sizeof(uint32_t);
  const uint64_t free = free_bytes();

  uint64_t capacity = min(work.samples, kMaxBatch);
  if (capacity > kWarpWidth) capacity = round_up(capacity, widen(kWarpWidth));
  if (needs.bytes() > 0) {
    // A quarter is left for the kernels' own local memory, and for other programs.
    const uint64_t room = free / 4 * 3 - min(fixed_bytes, free / 4 * 3);
    const uint64_t to_fill = plan.has_shape(Shape::scratch_team) ? kWarpsToFill : kSamplesToFill;
    const uint64_t useful = max(to_fill, kUsefulBytes / needs.bytes());
    capacity = std::min({capacity, useful, max(room / needs.bytes(), uint64_t{1})});
  }
  if (const uint64_t bytes = output_bytes_per_sample(work, plan.object_words); bytes > 0) {
    const uint64_t host_bytes = min(kUsefulBytes, usable_host_bytes() / 4);
    capacity = std::min({capacity, kSamplesToFill, divide_up(host_bytes, bytes)});
  }

  // Another program may take memory between the question and the allocation.
  const uint64_t unit = work.coupling.unit();
  for (; capacity >= unit; capacity /= 2) {
    try {
      return allocate_batch(plan, work, needs, capacity, copies);
    } catch (const OutOfMemory&) {
      continue;
    }
  }
  throw BadInput(fmt::format("one {} needs {} on the GPU, which has {} free; try --backend cpu",
                             unit > 1 ? "unit of samples" : "sample",
                             describe_bytes(fixed_bytes + unit * needs.bytes()),
                             describe_bytes(free_bytes())));
}

}  // namespace foata::gpu
