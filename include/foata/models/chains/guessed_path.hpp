// One trajectory on all the lanes of a vector.
//
// A state is a function of the one before and the step's fraction, so two paths that meet stay
// together, and alias draws make most chains' paths meet within a few steps. Each lane therefore
// walks a segment of the time from a guessed state, and then each segment is walked again from its
// true state until it meets its guess. The path is the one that single steps would give.
#pragma once

#include <utility>

#include "foata/models/chains/lazy_fraction.hpp"

namespace foata {

template <class L>
class GuessedPath {
 public:
  // Its length is a multiple of this, so that each segment has whole blocks of words.
  static constexpr uint32_t kGranule = 4 * L::kWidth;
  static constexpr uint32_t kShortest = 8 * kGranule;

  // Takes the steps from `first` on, a multiple of 4, by next(state, fraction). They lie in one
  // granule of steps. Paths can meet only if their times agree modulo `period`.
  template <class Next>
  FOATA_INLINE GuessedPath(const Stream<L>& stream, uint64_t first, uint32_t length, uint32_t start,
                           uint32_t period, Next next)
      : span_(length / L::kWidth) {
    guess(stream, first, starts(stream.of_lane(0), start, period, next), next);
    if (!is_tied_) correct(stream.of_lane(0), first, next);
  }

  // False in the rare case that a step needed a trailing word.
  FOATA_INLINE bool is_known() const { return !is_tied_; }
  FOATA_INLINE bool saved_time() const { return 2 * corrected_ < span_ * L::kWidth; }

  // Calls visit(k, the state after step first + k), in order.
  template <class Visit>
  FOATA_INLINE void for_each(Visit visit) const {
    for (uint32_t lane = 0, k = 0; lane < L::kWidth; ++lane) {
      for (uint32_t step = 0; step < span_; ++step, ++k) visit(k, states_[step][lane]);
    }
  }

 private:
  using U32 = typename L::U32;
  using ByStepAndLane = std::array<std::array<uint32_t, L::kWidth>, kStepGranule / L::kWidth>;

  // As a LazyFraction, but it only notes a tie.
  struct LeadingWord {
    U32 leading;
    U32& least_difference;

    FOATA_INLINE U32 choose(U32 key, U32 bound, const uint32_t* /*table*/, U32 /*index*/, U32 below,
                            U32 above) const {
      least_difference = min(least_difference, key ^ bound);
      return select(key < bound, below, above);
    }
  };

  // For each segment a state in the right phase, reached by steps with an arbitrary fraction.
  template <class Single, class Next>
  FOATA_INLINE U32 starts(const Stream<Single>& stream, uint32_t state, uint32_t period,
                          Next next) const {
    const uint32_t shift = span_ % period;
    if (shift == 0) return state;
    alignas(64) std::array<uint32_t, L::kWidth> states;
    for (uint32_t& own : states) {
      own = state;
      for (uint32_t step = 0; step < shift; ++step) {
        state = next(state, LazyFraction<Single, uint32_t>{0x9E3779B9, stream, 0, 0});
      }
    }
    return L::load(states.data());
  }

  template <class Next>
  FOATA_INLINE void guess(const Stream<L>& stream, uint64_t first, U32 state, Next next) {
    U32 block = L::lane() * (span_ / 4) + low(first / 4);
    U32 least_difference = 1U;
    for (uint32_t step = 0; step < span_; step += 4, block = block + 1U) {
      auto words = stream.block(Purpose::leading_bits, block, high(first / 4));
      FOATA_UNROLL
      for (uint32_t w = 0; w < 4; ++w) L::store(words_[step + w].data(), low(words[w]));
      FOATA_NO_UNROLL
      for (uint32_t w = step; w < step + 4; ++w) {
        state = next(state, LeadingWord{L::load(words_[w].data()), least_difference});
        L::store(states_[w].data(), state);
      }
    }
    is_tied_ = L::count(least_difference == 0U) > 0;
  }

  template <class Single, class Next>
  FOATA_INLINE void correct(const Stream<Single>& stream, uint64_t first, Next next) {
    for (uint32_t lane = 1; lane < L::kWidth; ++lane) {
      uint32_t state = states_[span_ - 1][lane - 1];
      for (uint32_t step = 0; step < span_; ++step, ++corrected_) {
        state = next(state,
                     LazyFraction<Single, uint32_t>{words_[step][lane], stream,
                                                    low(first) + lane * span_ + step, high(first)});
        if (std::exchange(states_[step][lane], state) == state) break;
      }
    }
  }

  alignas(64) ByStepAndLane words_;
  ByStepAndLane states_;
  uint32_t span_;  // the steps of a segment
  uint32_t corrected_ = 0;
  bool is_tied_ = false;
};

}  // namespace foata
