// One trajectory of a process, a step at a time, with every statistic taken by its definition.
#pragma once

#include <span>
#include <vector>

#include "foata/models/chains/schedule.hpp"
#include "foata/models/processes/courses.hpp"
#include "host/models/model.hpp"

namespace foata::reference {

// A process at some time.
class Observable {
 public:
  virtual ~Observable() = default;
  // What the sampler reports as its value of that number.
  virtual uint64_t value(uint32_t measure) const = 0;
  virtual void write(std::span<uint32_t> words) const = 0;
};

void write_reals(std::span<const double> reals, std::span<uint32_t> words);

// Puts what a request needs of a trajectory where it belongs.
struct Observer {
  ProcessWatch watch;
  std::vector<int> columns;  // by measure
  ReferenceOutput output;

  void see_start(const Observable& process) const;
  // Observations count from 0.
  void observe(const Observable& process, uint32_t observation) const;
  void see_end(const Observable& process) const;
};

// It is constructed at time 0.
class Stepper : public Observable {
 public:
  // From `time` to `time + 1`.
  virtual void step(uint64_t time) = 0;
  // Whether what is wanted can no longer change. Every bit is set if the state is wanted.
  virtual bool is_over(uint32_t /*wanted*/) const { return false; }
};

void follow(Stepper& stepper, const Schedule& schedule, const Observer& observer);

}  // namespace foata::reference
