#include "host/driver/workforce.hpp"

#include <utility>

#include "host/crew/crew.hpp"
#include "host/driver/simulation.hpp"

namespace foata {
namespace {

class Alone final : public Workforce {
 public:
  Alone(const Request& request, const Job& job, const Assignment& assignment,
        const Control& control)
      : simulation_(job, control, assignment.backend, assignment.samples, assignment.expected,
                    assignment.gpu),
        check_(assignment.check) {
    if (request.time_limit) simulation_.limit_time(*request.time_limit);
  }

  void run(SampleRange range, const std::function<void()>& after_batch) override {
    simulation_.restart(range);
    if (!std::exchange(is_checked_, true) && !simulation_.run_checked(check_)) return;
    simulation_.run_until(range.count, [&](const Batch& /*batch*/) { after_batch(); });
  }

  const Tally& tally() const override { return simulation_.tally(); }
  Sampling sampling() const override { return simulation_.sampling(); }

 private:
  Simulation simulation_;
  uint64_t check_;
  bool is_checked_ = false;
};

}  // namespace

std::unique_ptr<Workforce> hire(const Request& request, const Job& job,
                                const Assignment& assignment, const Control& control) {
  const uint32_t gpus = control.ranks != nullptr ? 0 : gpus_worth_using(job, assignment.expected);
  if (control.ranks != nullptr || gpus > 1)
    return make_crew(request, job, assignment, gpus, control);
  return std::make_unique<Alone>(request, job, assignment, control);
}

}  // namespace foata
