// The device memory of a batch, sized to what is free.
#pragma once

#include "host/driver/backend.hpp"
#include "kernels/runtime.hpp"

namespace foata::gpu {

// What every device gives a block without being asked.
inline constexpr uint64_t kSharedBytes = 48 << 10;

// Shared memory does not outlive a launch, so a scratch workspace there means a sample in one
// launch.
bool has_shared_workspace(const Pass& pass);

// Whether each launch takes only the samples that the last one left unfinished.
bool is_repacked(const Pass& pass);

// The work to make room for: a host pass needs values, and maybe objects, brought back.
Work with_host_passes(const Plan& plan, Work work);

struct BatchMemory {
  uint64_t capacity = 0;  // samples
  uint32_t interleave = 1;
  uint32_t copies = 1;

  Buffer<uint32_t> tables = make_buffer<uint32_t>();
  Buffer<uint64_t> cell_copies = make_buffer<uint64_t>();
  Buffer<uint64_t> cells = make_buffer<uint64_t>();
  Buffer<uint64_t> running = make_buffer<uint64_t>();
  Buffer<uint32_t> queues = make_buffer<uint32_t>();  // two, which launches use in turn
  Buffer<std::byte> states = make_buffer<std::byte>();
  Buffer<uint32_t> workspaces = make_buffer<uint32_t>();
  Buffer<uint32_t> objects = make_buffer<uint32_t>();
  Buffer<uint32_t> separate_objects = make_buffer<uint32_t>();
  Buffer<uint64_t> values = make_buffer<uint64_t>();
};

// Throws BadInput if one sample does not fit.
BatchMemory reserve_batch_memory(const Plan& plan, const Work& work);

}  // namespace foata::gpu
