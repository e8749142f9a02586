// How much room a Poissonized tree, restaurant or set of blocks gets.
#pragma once

#include "host/models/processes/event_experiment.hpp"

namespace foata {

// Of a chain of fixed size, and of the start of a Poissonized one. Two choices among so many, and a
// third of a probability, come from one 64-bit fraction.
inline constexpr uint64_t kLargestChain = 10'000'000;

// The size of a chain with birth rate N + weight and death rate N, up to a time on either clock.
struct SizeOutlook {
  Room room;
  uint32_t capacity = 0;  // that of --capacity, or else the usual one
  double rare_size = 0;   // that it practically never reaches
  double events = 0;      // on average, roughly

  SizeOutlook(const Parameters& parameters, uint64_t start, double weight, double time);
};

}  // namespace foata
