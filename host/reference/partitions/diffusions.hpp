// Trajectories of the diffusions, one sample and one block at a time.
#pragma once

#include "foata/core/stream.hpp"
#include "host/reference/processes/process.hpp"
#include "host/theory/partitions/besq.hpp"
#include "host/theory/partitions/wright_fisher.hpp"

namespace foata::reference {

// `length` is that of a step.
std::unique_ptr<Stepper> besq_trajectory(const Stream<Solo>& stream, const BesqLaw& law,
                                         double length);

// A step has fewest_lines + k lines of descent if k of the bounds are at most its uniform.
std::unique_ptr<Stepper> wright_fisher_trajectory(const Stream<Solo>& stream,
                                                  const WrightFisherLaw& law,
                                                  std::span<const double> bounds,
                                                  double fewest_lines);

// A step takes `length` of the Bessel processes' time, and adds `unit` to an exit time.
std::unique_ptr<Stepper> bessel_clock_trajectory(const Stream<Solo>& stream,
                                                 const WrightFisherLaw& law, double length,
                                                 double unit);

}  // namespace foata::reference
