// The one argument of every kernel, and the handle by which the host knows a kernel. Plain C++.
#pragma once

#include <array>

#include "foata/core/sampler.hpp"
#include "foata/core/tally.hpp"

namespace foata {

inline constexpr uint32_t kWarpWidth = 32;

// Scratch blocks are small so that more workspaces fit in the shared memory of one.
constexpr uint32_t block_threads(Shape shape) {
  return shape == Shape::lanes ? 256 : is_team(shape) ? 128 : 64;
}

constexpr uint32_t threads_per_sample(Shape shape) { return is_team(shape) ? kWarpWidth : 1; }

constexpr uint32_t samples_per_block(Shape shape) {
  return block_threads(shape) / threads_per_sample(shape);
}

using SamplerBytes = std::array<uint64_t, 32>;

// Where one of a sampler's values goes.
struct ValueTarget {
  bool tallied = false;
  Column column;
  uint32_t shared_bin = 0;  // the first of its bins in shared memory
  uint64_t* row = nullptr;  // by sample, if the values themselves are wanted
};

struct Launch {
  SamplerBytes sampler{};
  uint64_t seed = 0;
  Coupling coupling;
  uint64_t first_sample = 0;
  uint32_t samples = 0;

  // This launch takes the steps [begin, end). Threads keep their states in `states` between
  // launches.
  uint64_t steps = 0;
  uint64_t begin = 0;
  uint64_t end = 0;
  void* states = nullptr;
  uint64_t* running = nullptr;  // counts the threads that have more to do after it
  // If samples are repacked: the ones that this launch takes (null in the first), and those it
  // leaves.
  const uint32_t* queue = nullptr;
  uint32_t* next_queue = nullptr;

  // The arrays of `interleave` neighbouring samples alternate word by word, so that a warp's
  // accesses coalesce.
  uint32_t interleave = 1;
  uint32_t* objects = nullptr;
  uint64_t object_words = 0;
  uint32_t* workspaces = nullptr;  // null if they are in shared memory
  uint64_t workspace_words = 0;
  const uint32_t* tables = nullptr;

  // Blocks spread their atomic additions over copies of the tally.
  uint64_t* cells = nullptr;
  uint64_t cells_per_copy = 0;
  uint32_t copies = 1;
  uint64_t count_cell = 0;
  uint32_t shared_bins = 0;    // 0 if the bins are too many for shared memory
  uint32_t shared_counts = 0;  // the first counts, which follow the bins there
  std::array<ValueTarget, kMaxValues> targets;
};

// Where word 0 of a sample's array is; its next words follow `interleave` apart.
constexpr uint64_t interleaved_start(uint64_t sample, uint64_t words, uint32_t interleave) {
  return (sample - sample % interleave) * words + sample % interleave;
}

struct DeviceKernel {
  void (*function)(Launch) = nullptr;
  uint64_t state_bytes = 0;  // for each thread
};

// Defined in sampler_kernels.cuh and instantiated by foata_add_model().
template <class S>
DeviceKernel device_kernel();

}  // namespace foata
