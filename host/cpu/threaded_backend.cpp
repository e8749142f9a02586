#include "host/cpu/threaded_backend.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <exception>

#include "host/tally/tally.hpp"
#include "host/tally/units.hpp"

namespace foata {
namespace {

// A thread's share of a batch to be written out takes about this much memory, unless one sample
// needs more. It stays in the core's cache.
constexpr uint64_t kOutputBatchBytes = uint64_t{512} << 10;

uint64_t output_capacity(const Work& work, uint64_t object_words) {
  const uint64_t bytes = output_bytes_per_sample(work, object_words);
  return bytes == 0 ? kMaxBatch : divide_up(kOutputBatchBytes, bytes);
}

}  // namespace

uint32_t thread_count(uint32_t requested) {
  return requested > 0 ? requested : static_cast<uint32_t>(omp_get_max_threads());
}

ThreadedBackend::ThreadedBackend(const Work& work, const Sizes& sizes, uint32_t threads)
    : work_(work), sizes_(sizes) {
  const uint64_t columns = work.layout->columns.size();
  const uint64_t thread_bytes =
      (work.layout->cells + columns * value_stride()) * sizeof(uint64_t) +
      (largest_chunk() * sizes.object_words + sizes.workspace_words) * sizeof(uint32_t) +
      sizes.other_bytes;
  require_host_memory(thread_bytes, "one sample");
  threads_.resize(std::min({uint64_t{threads}, divide_up(work.samples, sizes.chunk),
                            usable_host_bytes() / max(thread_bytes, uint64_t{1})}));
  for (ThreadMemory& memory : threads_) {
    memory = {Buffer<uint64_t>(work.layout->cells), Buffer<uint64_t>(columns * value_stride()),
              Buffer<uint32_t>(work.objects ? 0 : largest_chunk() * sizes.object_words),
              Buffer<uint32_t>(sizes.workspace_words)};
  }
  capacity_ = min(work.samples, round_up(output_capacity(work, sizes.object_words), sizes.chunk) *
                                    threads_.size());
  if (work.values) values_ = Buffer<uint64_t>(capacity_ * columns);
  if (work.objects) objects_ = Buffer<uint32_t>(capacity_ * sizes.object_words);
}

std::string ThreadedBackend::describe_threads() const {
  return fmt::format("{} thread{}", threads_.size(), threads_.size() == 1 ? "" : "s");
}

bool ThreadedBackend::Pulse::keep_going(uint64_t steps) {
  steps_reported += steps;
  const uint64_t taken = backend.steps_taken_.fetch_add(steps, std::memory_order_relaxed) + steps;
  if (is_caller) {
    watcher.report(static_cast<double>(taken) / static_cast<double>(backend.sizes_.steps) /
                   static_cast<double>(backend.range_.count));
  }
  return !backend.abandoned_.load(std::memory_order_relaxed) && !watcher.should_stop();
}

std::optional<Batch> ThreadedBackend::finish(Watcher& watcher) {
  next_sample_ = 0;
  steps_taken_ = 0;
  abandoned_ = false;
  std::exception_ptr failure;
  // A loop, since OpenMP may give fewer threads than asked and every tally must be cleared.
#pragma omp parallel for schedule(static, 1) num_threads(threads_.size())
  for (std::size_t thread = 0; thread < threads_.size(); ++thread) {
    try {
      run_chunks(threads_[thread], watcher, thread == 0);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
      abandoned_ = true;
    }
  }
  if (failure) std::rethrow_exception(failure);
  if (abandoned_) return std::nullopt;

  uint64_t* cells = threads_.front().cells.data();
  for (std::size_t thread = 1; work_.tallies && thread < threads_.size(); ++thread) {
    merge_cells(*work_.layout, threads_[thread].cells.data(), cells);
  }
  return Batch{range_, cells, values_.data(), objects_.data()};
}

void ThreadedBackend::run_chunks(ThreadMemory& memory, Watcher& watcher, bool is_caller) {
  const TallyLayout& layout = *work_.layout;
  if (work_.tallies) std::fill_n(memory.cells.data(), layout.cells, 0);
  const uint64_t chunk = min(largest_chunk(), sizes_.chunk * divide_up(range_.count, granule()));
  // Threads that took one short chunk at a time would queue at the counter.
  const uint64_t claim = chunk * max(uint64_t{1}, range_.count / (best_batch() * 64));
  for (uint64_t begin = 0; (begin = next_sample_.fetch_add(claim)) < range_.count;) {
    const uint64_t end = min(begin + claim, range_.count);
    Pulse pulse{*this, watcher, is_caller};
    for (uint64_t index = begin; index < end; index += chunk) {
      const Task task{.range = {range_.first + index, min(chunk, end - index)},
                      .values = memory.values.data(),
                      .value_stride = value_stride(),
                      .objects = work_.objects ? objects_.data() + index * sizes_.object_words
                                               : memory.objects.data(),
                      .workspace = memory.workspace.data(),
                      .counts = memory.cells.data() + layout.count_cell,
                      .pulse = &pulse};
      if (!run(task)) {
        abandoned_ = true;
        return;
      }
      if (work_.tallies) {
        tally_values(layout, task.values, task.value_stride, task.range.count, memory.cells.data(),
                     power_summer());
      }
      if (work_.units != nullptr) {
        tally_units(*work_.units, task.values, task.value_stride, task.range.first,
                    task.range.count, task.counts);
      }
      for (uint64_t c = 0; work_.values && c < layout.columns.size(); ++c) {
        std::copy_n(task.values + c * task.value_stride, task.range.count,
                    values_.data() + c * range_.count + index);
      }
    }
    if (!pulse.keep_going((end - begin) * sizes_.steps - pulse.steps_reported) &&
        next_sample_ < range_.count) {
      abandoned_ = true;
      return;
    }
  }
}

}  // namespace foata
