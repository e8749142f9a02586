// A Poissonized tree or restaurant that is taken an event at a time, or in the leaps of
// partitions/census.hpp.
#pragma once

#include <optional>

#include "foata/models/partitions/census.hpp"
#include "host/reference/processes/events.hpp"

namespace foata::reference {

class PoissonizedChain : public Jumper {
 public:
  double size() const final { return census_ ? counts_.size : points(); }
  double rate() const final { return census_ ? census_->rate(counts_) : event_rate(); }
  void jump(uint64_t fraction, double time) final;
  void reach(uint32_t observation) final;

 protected:
  PoissonizedChain(const Stream<Solo>& stream, const std::optional<Census>& census);

  virtual uint32_t points() const = 0;
  virtual double event_rate() const = 0;
  virtual void take_event(Fraction<uint64_t> fraction) = 0;

  // The parts of a leap. The leaver counts from 1, and the last point takes their number.
  virtual void leave(uint32_t leaver) = 0;
  virtual void arrive(Fraction<uint64_t> fraction) = 0;

 private:
  Stream<Solo> stream_;
  std::optional<Census> census_;
  Census::State<Solo> counts_;
};

}  // namespace foata::reference
