#include "host/cpu/host_batch.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace foata {

bool run_host_batch(const Pass& pass, const HostRows& rows, uint32_t threads, Watcher& watcher) {
  constexpr double kShareNanoseconds = 100'000;
  const auto share =
      static_cast<uint64_t>(std::clamp(kShareNanoseconds / pass.step_nanoseconds, 1.0, 4096.0));
  std::atomic<bool> abandoned = false;
  const std::function<bool()> keep_going = [&] { return !abandoned && !watcher.should_stop(); };
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (uint64_t first = 0; first < rows.samples; first += share) {
    HostRows part = rows;
    part.first.sample_low += low(first);
    part.samples = min(share, rows.samples - first);
    if (part.values != nullptr) part.values += first;
    if (part.objects != nullptr) part.objects += first * rows.object_words;
    try {
      if (!keep_going() || !pass.on_host->run(pass, part, keep_going)) abandoned = true;
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
      abandoned = true;
    }
  }
  if (failure) std::rethrow_exception(failure);
  return !abandoned;
}

}  // namespace foata
