// Runs a job's samples in order, batch by batch, on one back end.
#pragma once

#include "host/driver/choose_backend.hpp"
#include "host/driver/control.hpp"
#include "host/tally/tally.hpp"

namespace foata {

using BatchReader = std::function<void(const Batch&)>;

class Simulation final : private Watcher {
 public:
  // The job and the control must outlive it. Throws BadInput.
  Simulation(const Job& job, const Control& control, BackendKind kind, uint64_t samples,
             uint64_t expected_samples, uint32_t gpu = 0);

  void limit_time(double seconds) { time_limit_ = seconds; }
  // Clears the tally, and takes this range for the job's samples.
  void restart(SampleRange range);

  // Goes on until `samples` are done in all. Returns false if it was stopped first.
  bool run_until(uint64_t samples, const BatchReader& read = {});

  // Runs the first samples, and again on other back ends: a few on the CPU if this one is a GPU,
  // and `on_reference` on the reference. Throws CheckFailed on a difference.
  bool run_checked(uint64_t on_reference, const BatchReader& read = {});

  const Backend& backend() const { return *chosen_.backend; }
  const Tally& tally() const { return tally_; }
  Sampling sampling() const;

 private:
  bool should_stop() const override;
  void report(double share_of_batch) override;
  SampleRange next_range(uint64_t done, uint64_t end) const;
  void adapt_batch_size(double seconds);
  void add_to_digest(const Batch& batch);
  bool is_out_of_time() const { return time_limit_ && clock_.seconds() >= *time_limit_; }

  const Job& job_;
  const Control& control_;
  Stopwatch clock_;
  ChosenBackend chosen_;
  uint64_t samples_;
  std::optional<double> time_limit_;

  uint64_t batch_size_;
  SampleRange running_;
  Tally tally_;
  uint64_t digest_ = 0;  // of the values or objects that are being checked
  double last_report_ = 0;
  Sampling sampling_;
};

}  // namespace foata
