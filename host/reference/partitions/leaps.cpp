#include "host/reference/partitions/leaps.hpp"

#include <algorithm>

#include "host/reference/partitions/fraction.hpp"

namespace foata::reference {

void DownUpChain::step(uint64_t time) {
  const Fraction<uint64_t> fraction = fraction_at(stream_, time);
  if (!leaps_) return take_step(fraction);

  const uint32_t move = low(time % leaps_->moves_each());
  const uint32_t turn = leaps_->departures();
  if (move == 0) steps_left_ = leaps_->steps_of(low(time / leaps_->moves_each()));
  if (move >= turn) {
    if (size() == move - turn + leaps_->fewest) arrive(fraction);
  } else if (steps_left_ > 0) {
    const auto [leaver, idle_low, idle_high] = leaps_->draw_departure(size(), fraction);
    const uint64_t idle = widen(idle_high) << 32 | idle_low;
    wait(std::min(idle, steps_left_));
    if (idle < steps_left_) leave(leaver);
    steps_left_ -= std::min(idle + 1, steps_left_);
  }
}

}  // namespace foata::reference
