#include "host/theory/partitions/poissonized_count.hpp"

#include <algorithm>
#include <cmath>

namespace foata {

KnownTable count_table(const BirthDeathLaw& count, const std::string& size, double speed) {
  KnownTable table;
  table[size].moments_at = [=](double time) { return count.size(speed * time); };
  table["events"].moments_at = [=](double time) {
    return Moments{count.mean_events(speed * time)};
  };
  if (count.weight <= 0) {
    table["lifetime"].cdf = [=](double time) { return count.lifetime_cdf(speed * time); };
  }
  return table;
}

// For each r, the product of 1 / (N + j) over j from 1 to r grows on average at a rate of at most
// r (r + 1 - a).
bool stays_above(const BirthDeathLaw& count, double floor, double tau) {
  double log_ratio = 0;
  for (int r = 1; r <= 1000; ++r) {
    log_ratio += std::log((floor + r) / (count.start + r));
    if (log_ratio + r * std::max(r + 1 - count.weight, 0.0) * tau < std::log(1e-9)) return true;
  }
  return false;
}

// (N + 1) exp(-a tau) is a martingale.
Known depoissonized_size(const BirthDeathLaw& count) {
  return {.moments_at = [=](double tau) {
    return Moments{count.start + (count.start + 1) * std::expm1(count.weight * tau)};
  }};
}

}  // namespace foata
