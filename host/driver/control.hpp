// How a caller watches and stops a long job.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

namespace foata {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct Progress {
  double samples = 0;  // with the finished share of those under way
  double seconds = 0;
  double share_done = 0;
};

class Ledger;
class Ranks;

struct Control {
  // Once it is set, the job returns the samples finished so far. Safe to set in a signal handler.
  const std::atomic<bool>* stop = nullptr;
  // Called about ten times a second, on the caller's thread. It must not throw.
  std::function<void(const Progress&)> on_progress;
  // If there is one, a run starts from the samples that it holds, and adds its own.
  Ledger* ledger = nullptr;
  // Other processes that take a share of the samples, for one run at a time.
  Ranks* ranks = nullptr;

  bool stop_requested() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
};

}  // namespace foata
