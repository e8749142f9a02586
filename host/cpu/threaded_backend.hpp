// Spreads a batch over threads in chunks. The cpu and reference back ends differ only in how they
// run a chunk.
#pragma once

#include <atomic>
#include <vector>

#include "host/cpu/memory.hpp"
#include "host/driver/backend.hpp"
#include "host/tally/vector_tally.hpp"

namespace foata {

// All cores if `requested` is 0.
uint32_t thread_count(uint32_t requested);

class ThreadedBackend : public Backend {
 public:
  uint64_t granule() const override { return sizes_.chunk * threads_.size(); }
  uint64_t best_batch() const override { return largest_chunk() * threads_.size(); }
  uint64_t capacity() const override { return capacity_; }
  void start(SampleRange range) override { range_ = range; }
  std::optional<Batch> finish(Watcher& watcher) override;

 protected:
  struct Sizes {
    uint64_t chunk = 1;  // samples
    uint64_t steps = 1;  // of one sample
    // Where the batch has enough for all threads, so many chunks are run as one.
    uint64_t joined_chunks = 1;
    uint64_t object_words = 0;
    uint64_t workspace_words = 0;
    uint64_t other_bytes = 0;  // that running a chunk allocates
  };

  // Lets a thread in a long sample show progress and learn that it should stop.
  struct Pulse {
    ThreadedBackend& backend;
    Watcher& watcher;
    bool is_caller;
    uint64_t steps_reported = 0;

    bool keep_going(uint64_t steps);
  };

  struct Task {
    SampleRange range;
    uint64_t* values;  // column c starts at c * value_stride
    uint64_t value_stride;
    uint32_t* objects;
    uint32_t* workspace;
    uint64_t* counts;
    Pulse* pulse;
  };

  // Uses fewer threads if memory is short, and throws BadInput if one is too many.
  ThreadedBackend(const Work& work, const Sizes& sizes, uint32_t threads);

  // Returns false if abandoned.
  virtual bool run(const Task& task) const = 0;

  virtual PowerSummer power_summer() const { return nullptr; }

  const Work& work() const { return work_; }
  std::string describe_threads() const;

 private:
  struct ThreadMemory {
    Buffer<uint64_t> cells;
    Buffer<uint64_t> values;
    Buffer<uint32_t> objects;
    Buffer<uint32_t> workspace;
  };

  uint64_t largest_chunk() const { return sizes_.chunk * sizes_.joined_chunks; }
  uint64_t value_stride() const { return round_up<uint64_t>(largest_chunk(), kChunkGranule); }
  void run_chunks(ThreadMemory& memory, Watcher& watcher, bool is_caller);

  Work work_;
  Sizes sizes_;
  uint64_t capacity_ = 0;
  std::vector<ThreadMemory> threads_;
  Buffer<uint64_t> values_;
  Buffer<uint32_t> objects_;

  SampleRange range_;
  alignas(64) std::atomic<uint64_t> next_sample_ = 0;
  std::atomic<uint64_t> steps_taken_ = 0;
  alignas(64) std::atomic<bool> abandoned_ = false;
};

}  // namespace foata
