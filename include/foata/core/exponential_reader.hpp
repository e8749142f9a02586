// Exponentials of mean 1, one after another, for a scratch sampler. The lanes make many at once.
//
// They are apart from the fractions and from the numbered draws, which a scratch sampler takes one
// at a time from draw_at(context.stream.of_lane(0), number).
#pragma once

#include "foata/core/continuous_draws.hpp"

namespace foata {

template <class L>
class ExponentialReader {
 public:
  // To go on in a later range of steps, keep `draws()` in the sampler's state.
  FOATA_INLINE ExponentialReader(const Stream<L>& stream, uint64_t draws)
      : stream_(stream), draws_(draws) {}

  FOATA_INLINE uint64_t draws() const { return draws_; }

  FOATA_INLINE double next() {
    if (draws_ >= filled_to_) {
      const uint64_t first_pair = (draws_ - draws_ % kAtOnce) / 2;
      auto source = draw_at(stream_, L::lane() + low(first_pair), high(first_pair));
      pairs_ = draw_exponentials(source.second().second());
      filled_to_ = 2 * first_pair + kAtOnce;
    }
    const uint32_t index = low(draws_++ % kAtOnce);
    if constexpr (L::kWidth == 1) {
      return select(index == 0, pairs_[0], pairs_[1]);  // an index would send them to GPU memory
    } else {
      return lane_of(pairs_[index % 2], index / 2);
    }
  }

 private:
  static constexpr uint32_t kAtOnce = 2 * L::kWidth;

  Stream<L> stream_;
  uint64_t draws_;
  uint64_t filled_to_ = 0;
  std::array<RealOf<L>, 2> pairs_{};
};

}  // namespace foata
