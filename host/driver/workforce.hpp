// Whatever tallies a run's samples: one back end on the caller's thread, or a crew of them.
#pragma once

#include "host/driver/control.hpp"
#include "host/driver/job.hpp"
#include "host/tally/tally.hpp"

namespace foata {

struct Assignment {
  BackendKind backend = BackendKind::automatic;
  uint32_t gpu = 0;
  uint32_t workers_here = 1;  // they divide the cores
  SampleRange first_range;    // whose first samples are checked on other back ends
  uint64_t check = 0;         // so many on the reference
  uint64_t samples = 0;       // at most
  uint64_t expected = 0;
};

class Workforce {
 public:
  virtual ~Workforce() = default;

  // Starts a new tally of the range, and ends early at a stop or the time limit. `after_batch` is
  // called each time that the tally has grown by samples that can be trusted.
  virtual void run(SampleRange range, const std::function<void()>& after_batch) = 0;
  // Of the first samples of the range, also after a Fault.
  virtual const Tally& tally() const = 0;
  // Only what describes the hardware, the checks and their times.
  virtual Sampling sampling() const = 0;
};

// The job and the control must outlive it. This or its first `run` may throw BadInput.
std::unique_ptr<Workforce> hire(const Request& request, const Job& job,
                                const Assignment& assignment, const Control& control);

}  // namespace foata
