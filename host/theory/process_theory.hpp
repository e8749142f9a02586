// What is known exactly about a process: at its end, as for any model, and along the way.
#pragma once

#include <span>
#include <vector>

#include "host/theory/theory.hpp"

namespace foata {

class ProcessTheory : public Theory {
 public:
  // The mean of a statistic at each of the increasing times, which count steps unless the process
  // has none; for a passage, the probability that it has come. Empty where unknown.
  virtual std::vector<double> course(std::string_view statistic,
                                     std::span<const double> times) const = 0;
};

template <class Mean>
std::vector<double> at_each(std::span<const double> times, Mean mean) {
  std::vector<double> means;
  for (const double time : times) means.push_back(mean(time));
  return means;
}

}  // namespace foata
