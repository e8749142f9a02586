// A GPU made of fibers, for tests: it runs the real kernels and the real batching on the host,
// under sanitizers. It is never a back end and never timed.
//
// Blocks run in turn, so races between blocks go unseen. Launches are one-dimensional.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace simt {

// What the runtime's calls report and do.
struct Device {
  std::size_t free_bytes = std::size_t{1} << 30;
  std::size_t hidden_bytes = 0;                 // counted as free, but refused when asked for
  std::optional<std::uint64_t> failing_launch;  // this launch faults, and so does all that follows
  bool corrupts_results = false;                // adds 1 to a word of each download
  bool is_taken = false;                        // by another process, in exclusive mode
  std::chrono::milliseconds delay{};            // added to each launch

  std::uint64_t launches = 0;
  std::uint64_t most_steps = 0;  // of any launch
  std::size_t allocated_bytes = 0;
};

inline constexpr int kMostDevices = 3;

// A process counts its GPUs once: there is one, unless SIMT_SEVERAL_DEVICES is set.
int device_count();
Device& device(int number = 0);

// Runs kernel(argument) once for each thread. Throws std::logic_error if threads wait at a barrier
// that others never reach.
void run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes, void (*kernel)(void*),
              void* argument);

// For the running thread.
struct Index {
  unsigned x;
};
Index thread_index();
Index block_index();
Index block_size();
Index grid_size();
void* shared_memory();
void sync_block();
void sync_warp();
// These wait for the whole warp, but order no memory.
std::uint64_t read_lane(std::uint64_t own, unsigned lane);
unsigned vote(bool own);
unsigned sum_of_warp(unsigned own);
unsigned least_of_warp(unsigned own);

}  // namespace simt
