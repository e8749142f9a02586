#include "host/models/host_work.hpp"

#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/driver/interruption.hpp"

namespace foata {

HostWorker HostWork::borrow_worker() const {
  const std::lock_guard lock(mutex_);
  if (idle_workers_.empty()) return make_worker_();
  HostWorker worker = std::move(idle_workers_.back());
  idle_workers_.pop_back();
  return worker;
}

bool HostWork::run(const Pass& pass, const HostRows& rows,
                   const std::function<bool()>& keep_going) const {
  HostWorker worker = borrow_worker();
  std::vector<uint64_t> operands(pass.operands.size());
  std::vector<uint64_t> values(pass.columns.size());
  const uint64_t object_words = object_use_ == ObjectUse::none ? 0 : rows.object_words;
  HostSample sample{rows.first, operands, values};
  const InterruptionScope scope(keep_going);
  try {
    for (uint64_t s = 0; s < rows.samples; ++s, ++sample.stream.sample_low) {
      const auto entry = [&](int column) -> uint64_t& {
        return rows.values[static_cast<uint64_t>(column) * rows.stride + s];
      };
      for (std::size_t k = 0; k < operands.size(); ++k) operands[k] = entry(pass.operands[k]);
      sample.object = {rows.objects + s * object_words, object_words};
      worker(sample);
      for (std::size_t k = 0; k < values.size(); ++k) {
        if (pass.columns[k] >= 0) entry(pass.columns[k]) = values[k];
      }
    }
  } catch (const Interrupted&) {
    return false;
  } catch (const std::exception& cause) {
    fail_on_sample(sample.stream, cause);
  }
  const std::lock_guard lock(mutex_);
  idle_workers_.push_back(std::move(worker));
  return true;
}

void add_host_pass(Plan& plan, const Demand& demand, HostPass host_pass) {
  Pass& pass = plan.passes.emplace_back();
  // The shape that asks least of the sizes of chunks and batches.
  pass.shape = Shape::team;
  pass.steps = 1;
  pass.step_nanoseconds = host_pass.nanoseconds;
  for (const std::string& name : host_pass.values) pass.columns.push_back(demand.column_of(name));
  for (const std::string& name : host_pass.operands) {
    pass.operands.push_back(demand.column_of(name));
    if (pass.operands.back() < 0) throw std::logic_error("the demand lacks the operand " + name);
  }
  pass.on_host = std::make_shared<HostWork>(std::move(host_pass.make_worker), host_pass.object_use);
}

void fail_on_sample(const Stream<Solo>& stream, const std::exception& cause) {
  std::throw_with_nested(Fault(fmt::format(
      "sample {0} of seed {1}: {2}; to draw it again, use --seed {1} --first-sample {0}",
      widen(stream.sample_high) << 32 | stream.sample_low, stream.seed, cause.what())));
}

}  // namespace foata
