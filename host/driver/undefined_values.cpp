#include "host/driver/undefined_values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/models/host_work.hpp"

namespace foata {
namespace {

bool is_undefined(uint64_t reported) {
  return reported != kUnfinished && !std::isfinite(std::bit_cast<double>(reported));
}

void look_at_values(const Job& job, const Batch& batch) {
  uint64_t first = batch.range.count;
  std::string cause;
  for (std::size_t c = 0; c < job.ranges.size(); ++c) {
    const uint64_t* values = batch.values + c * batch.range.count;
    for (uint64_t s = 0; job.ranges[c].is_real && s < first; ++s) {
      if (!is_undefined(values[s])) continue;
      first = s;
      cause = job.setting.statistics[c] +
              (std::isnan(std::bit_cast<double>(values[s])) ? " is NaN" : " is infinite");
    }
  }
  if (!cause.empty()) fail_on_sample(stream_of(job.seed, batch.range.first + first), Fault(cause));
}

// Tallies do not say which sample it was, so the CPU draws them again.
[[noreturn]] void find_the_sample(const Job& job, SampleRange range) {
  Work work = job.work(range.count);
  work.values = true;
  const auto backend =
      make_cpu_backend(job.experiment().plan(job.demand(range.count, 0)), work, job.execution);
  Unwatched watcher;
  for (uint64_t done = 0; done < range.count; done += backend->capacity()) {
    backend->start({range.first + done, min(backend->capacity(), range.count - done)});
    look_at_values(job, backend->finish(watcher).value());
  }
  throw Fault(fmt::format(
      "a statistic is not finite in samples {} to {} of seed {}, though it is on the CPU",
      range.first, range.first + range.count - 1, job.seed));
}

}  // namespace

void require_finite_values(const Job& job, const Batch& batch) {
  if (job.product == Product::values) look_at_values(job, batch);
  if (job.product != Product::tallies) return;
  for (const Column& column : job.layout.columns) {
    const uint64_t* extremes = batch.cells + column.extreme_cell;
    if (column.is_real && (extremes[0] | extremes[1]) != 0 &&
        (is_undefined(column.value_of_rank(extremes[0])) ||
         is_undefined(column.value_of_rank(~extremes[1])))) {
      find_the_sample(job, batch.range);
    }
  }
}

}  // namespace foata
