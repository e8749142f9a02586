#include "host/crew/worker.hpp"

#include <omp.h>

#include <algorithm>

#include "host/driver/interruption.hpp"
#include "host/driver/simulation.hpp"
#include "host/ledger/cell_text.hpp"

namespace foata {

Worker::Worker(const Job& job, const Assignment& assignment, uint32_t number, Reporter report)
    : number_(number),
      report_(std::move(report)),
      thread_([this, &job, assignment, threads = omp_get_max_threads()] {
        omp_set_num_threads(std::max(threads / static_cast<int>(assignment.workers_here), 1));
        try {
          work(job, assignment);
        } catch (...) {
          if (!stop_) report_({.worker = number_, .failure = std::current_exception()});
        }
      }) {}

Worker::~Worker() {
  stop_ = true;
  orders_.post({});
  thread_.join();
}

void Worker::work(const Job& job, const Assignment& assignment) {
  const Control control{.stop = &stop_};
  const InterruptionScope while_preparing(control);
  Simulation simulation(job, control, assignment.backend, assignment.samples, assignment.expected,
                        assignment.gpu);
  simulation.restart(assignment.first_range);
  if (!simulation.run_checked(assignment.check)) return;
  report_({.worker = number_,
           .sampling = simulation.sampling(),
           .granule = simulation.backend().granule(),
           .best_batch = simulation.backend().best_batch()});
  while (!stop_) {
    const SampleRange range = orders_.take(60).value_or(SampleRange{});
    if (range.count == 0) continue;
    const Stopwatch clock;
    simulation.restart(range);
    if (!simulation.run_until(range.count)) return;
    report_({.worker = number_,
             .range = range,
             .cells = cell_text(simulation.tally().cells),
             .seconds = clock.seconds()});
  }
}

}  // namespace foata
