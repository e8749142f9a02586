// A down-up chain that is taken a step at a time, or in the leaps of partitions/leaps.hpp.
#pragma once

#include <optional>

#include "foata/models/partitions/leaps.hpp"
#include "host/reference/processes/process.hpp"

namespace foata::reference {

class DownUpChain : public Stepper {
 public:
  // With leaps, time counts their moves.
  void step(uint64_t time) final;

 protected:
  DownUpChain(const Stream<Solo>& stream, const std::optional<LeapRule>& leaps)
      : stream_(stream), leaps_(leaps) {}

  const Stream<Solo>& stream() const { return stream_; }

  virtual void take_step(Fraction<uint64_t> fraction) = 0;

  // The parts of a leap. The leaver counts from 1, and the last point takes their number.
  virtual uint32_t size() const = 0;
  virtual void wait(uint64_t /*steps*/) {}
  virtual void leave(uint32_t leaver) = 0;
  virtual void arrive(Fraction<uint64_t> fraction) = 0;

 private:
  Stream<Solo> stream_;
  std::optional<LeapRule> leaps_;
  uint64_t steps_left_ = 0;
};

}  // namespace foata::reference
