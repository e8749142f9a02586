// A pass of a plan that runs on the host whatever the back end, for work that only a host library
// can do. Its values are tallied like any others.
#pragma once

#include <functional>
#include <mutex>
#include <span>

#include "host/models/plan.hpp"

namespace foata {

struct HostSample {
  Stream<Solo> stream;
  std::span<const uint64_t> operands;  // what earlier passes reported
  std::span<uint64_t> values;          // to be filled
  std::span<uint32_t> object;          // empty under ObjectUse::none
};

// Only one thread uses a worker at a time, so it may keep a parser or a buffer. If it throws, the
// run ends with a Fault that names the sample. Its interruption points work.
using HostWorker = std::function<void(const HostSample&)>;

// An object that is changed here reaches `sample` and later host passes, but no sampler.
enum class ObjectUse { none, reads, changes };

// Consecutive samples, in the host's memory.
struct HostRows {
  Stream<Solo> first;
  uint64_t samples = 0;
  uint64_t* values = nullptr;  // column c of sample s is at c * stride + s
  uint64_t stride = 0;
  uint32_t* objects = nullptr;
  uint64_t object_words = 0;
};

class HostWork {
 public:
  HostWork(std::function<HostWorker()> make_worker, ObjectUse object_use)
      : make_worker_(std::move(make_worker)), object_use_(object_use) {}

  ObjectUse object_use() const { return object_use_; }

  // On the calling thread; several may call at once. False once `keep_going` is.
  bool run(const Pass& pass, const HostRows& rows, const std::function<bool()>& keep_going) const;

 private:
  HostWorker borrow_worker() const;

  std::function<HostWorker()> make_worker_;
  ObjectUse object_use_;
  mutable std::mutex mutex_;
  mutable std::vector<HostWorker> idle_workers_;
};

struct HostPass {
  std::function<HostWorker()> make_worker;
  double nanoseconds = 0;             // for a sample, roughly
  std::vector<std::string> values;    // by statistic; those that the demand lacks are dropped
  std::vector<std::string> operands;  // the demand must hold these
  ObjectUse object_use = ObjectUse::none;
};

void add_host_pass(Plan& plan, const Demand& demand, HostPass host_pass);

// Within a handler: throws a Fault that names the sample, with the caught exception nested in it.
[[noreturn]] void fail_on_sample(const Stream<Solo>& stream, const std::exception& cause);

}  // namespace foata
