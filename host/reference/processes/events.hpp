// One trajectory of a chain in continuous time, an event at a time.
#pragma once

#include "foata/models/processes/events.hpp"
#include "host/reference/processes/process.hpp"

namespace foata::reference {

// It is constructed at time 0. Its values are the chain's own, without `lifetime` and `events`.
class Jumper : public Observable {
 public:
  virtual double size() const = 0;
  virtual double rate() const = 0;
  virtual void jump(uint64_t fraction, double time) = 0;
  // Comes before each observation, counted from 0, or else before the end.
  virtual void reach(uint32_t /*observation*/) {}
};

void follow(Jumper& jumper, const Stream<Solo>& stream, const EventSchedule& schedule,
            const Observer& observer);

}  // namespace foata::reference
