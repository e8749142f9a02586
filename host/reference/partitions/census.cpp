#include "host/reference/partitions/census.hpp"

#include <algorithm>

#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {

PoissonizedChain::PoissonizedChain(const Stream<Solo>& stream, const std::optional<Census>& census)
    : stream_(stream), census_(census) {
  if (census) counts_ = {census->first_size, census->first_kept};
}

void PoissonizedChain::jump(uint64_t fraction, double /*time*/) {
  if (!census_) return take_event(fraction_of(fraction));
  auto& [size, kept] = counts_;
  const double weight = fraction_of(fraction).real() * (2 * size + census_->theta);
  if (weight >= size) return void(++size);
  const double shift = census_->theta - 1;
  if (kept > 0 && weight * (size + shift) <= kept * (kept + shift)) --kept;
  kept = std::min(kept, --size);
}

void PoissonizedChain::reach(uint32_t observation) {
  if (!census_) return;
  while (points() > counts_.kept) {
    leave(fraction_at(stream_, fraction_down(observation, points())).take_below(points()) + 1);
  }
  while (points() < counts_.size) arrive(fraction_at(stream_, fraction_up(observation, points())));
  counts_.kept = counts_.size;
}

}  // namespace foata::reference
