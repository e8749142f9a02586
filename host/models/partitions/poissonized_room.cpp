#include "host/models/partitions/poissonized_room.hpp"

#include <algorithm>
#include <cmath>

#include "host/theory/partitions/birth_death.hpp"

namespace foata {
namespace {

constexpr uint64_t kMostCapacity = 10 * kLargestChain;
// Beyond this, a size that is merely possible is not worth a GPU's memory.
constexpr double kAmpleCapacity = 1e6;

}  // namespace

// On the clock u the root of the size has Gaussian tails, and on the clock tau its logarithm.
SizeOutlook::SizeOutlook(const Parameters& parameters, uint64_t start, double weight, double time) {
  const auto n = static_cast<double>(start);
  const double gain = std::max(weight, 0.0);
  double usual = n + gain * time;
  rare_size = std::pow(std::sqrt(usual) + 7 * std::sqrt(1 + time), 2);  // odds of 1e-21
  if (parameters.text("clock") == "tau") {
    usual = (n + 1) * std::exp(gain * time);
    rare_size = usual * std::exp(9 * std::sqrt(time)) + 32;  // odds of 1e-9
    events = 2 * usual * usual * time * std::exp(std::min(time, 10.0));
  } else {
    events = BirthDeathLaw{n, weight}.mean_events(time);
  }
  const double enough =
      std::min({rare_size, std::max(kAmpleCapacity, 4 * usual), 1.0 * kMostCapacity});
  room = {start, static_cast<uint64_t>(enough), kMostCapacity, enough < rare_size};
  capacity = low(parameters.has("capacity") ? parameters.count("capacity") : room.usual);
}

}  // namespace foata
