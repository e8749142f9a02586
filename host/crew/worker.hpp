// A thread that tallies whatever ranges of a job's samples it is given, on one back end.
#pragma once

#include <atomic>
#include <exception>
#include <thread>

#include "host/crew/mailbox.hpp"
#include "host/driver/workforce.hpp"

namespace foata {

// A worker's first report has no samples, and says that it is ready. A failure is its last.
struct WorkerReport {
  uint32_t worker = 0;
  std::exception_ptr failure;

  SampleRange range;
  std::string cells;
  double seconds = 0;

  Sampling sampling;
  uint64_t granule = 1;
  uint64_t best_batch = 1;
};

class Worker {
 public:
  using Reporter = std::function<void(WorkerReport)>;

  // The job must outlive it. `report` is called on the worker's thread.
  Worker(const Job& job, const Assignment& assignment, uint32_t number, Reporter report);
  // Drops the work under way.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void order(SampleRange range) { orders_.post(range); }

 private:
  void work(const Job& job, const Assignment& assignment);

  uint32_t number_;
  Reporter report_;
  std::atomic<bool> stop_ = false;
  Mailbox<SampleRange> orders_;
  std::thread thread_;
};

}  // namespace foata
