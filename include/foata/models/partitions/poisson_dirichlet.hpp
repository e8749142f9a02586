// The largest parts of the Poisson-Dirichlet law, by breaking sticks until they are known.
//
// Stick j, from 0, uses draw j to take a Beta(1 - alpha, b) share of what is left, with
// b = theta + (j + 1) alpha. No part that is left can exceed m if the rest R is at most m. Near
// alpha = 1 that takes millions of sticks, so there is a second test. The next stick is a
// size-biased pick from the parts left, so the mean number of those above m is at most (R / m)
// exp(-b m / R). Once b m >= 64 R, that is below 2^-52 for any b up to 2^46.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/real_objects.hpp"
#include "foata/core/sampler.hpp"
#include "foata/models/partitions/largest_three.hpp"

namespace foata {

// Thousands of times what the host lets a sample need on average.
inline constexpr uint64_t kMostSticks = uint64_t{1} << 46;

struct StickLaw {
  double alpha = 0;
  double theta = 0;

  // The shape b of the next stick.
  template <class Real>
  FOATA_INLINE Real shape_after(Real sticks) const {
    return (sticks + 1.0) * alpha + theta;
  }

  template <class D, class Real>
  FOATA_INLINE auto split(const D& source, Real stick) const {
    return draw_beta(source, 1 - alpha, shape_after(stick));
  }

  // Whether a part that is left may yet exceed `part`.
  template <class Real>
  FOATA_INLINE auto is_in_doubt(Real part, Real rest, double sticks) const {
    return part * max(1.0, shape_after(sticks) / 64) < rest;
  }
};

struct PoissonDirichlet {
  static constexpr Shape kShape = Shape::lanes;
  // The three largest parts and the first stick. Then, from the time when the largest is known, the
  // sum of the squares with its mean in place of what is left, and the number of sticks.
  static constexpr uint32_t kValues = 6;

  // Back ends pack the unfinished samples after a number of steps that suits cheaper ones.
  static constexpr uint64_t kStepsOfStick = 8;

  StickLaw law;
  uint32_t ranks;  // so many of the largest parts are wanted, from 0 to 3

  template <class L>
  struct State {
    using Real = RealOf<L>;
    Real rest = 1.0;  // 0 once the wanted parts are known
    Real first = 0.0;
    LargestThree<Real> largest;
    // These three stop once the largest is known.
    Real sticks = 0.0;
    Real squares = 0.0;
    Real rest_then = 1.0;

    FOATA_INLINE auto members() {
      return std::tie(rest, first, largest, sticks, squares, rest_then);
    }
  };

  uint64_t steps() const { return ranks == 0 ? 1 : kMostSticks * kStepsOfStick; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    using Real = typename S::Real;
    const uint64_t last = divide_up(end, kStepsOfStick);
    FOATA_NO_UNROLL
    for (uint64_t stick = divide_up(begin, kStepsOfStick); stick < last; ++stick) {
      if (is_over(state)) break;
      const double before = to_real(stick);
      auto is_counted = law.is_in_doubt(state.largest.first, state.rest, before);
      Split<Real> split = law.split(draw_at(context.stream, stick), before);
      Real part = state.rest * split.share;
      Real rest = state.rest * split.rest;
      if (stick == 0) state.first = part;
      state.largest.add(part);
      state.sticks = select(is_counted, before + 1, state.sticks);
      state.squares = select(is_counted, state.squares + part * part, state.squares);
      state.rest_then = select(is_counted, rest, state.rest_then);
      Real least = state.largest.first;
      if (ranks > 1) least = ranks == 2 ? state.largest.second : state.largest.third;
      state.rest = select(law.is_in_doubt(least, rest, before + 1), rest, 0.0);
    }
  }

  template <class S>
  FOATA_INLINE bool is_over(const S& state) const {
    return !any_lane(state.rest > 0.0);
  }

  constexpr bool is_uneven() const { return ranks > 0; }
  template <class C, class S>
  FOATA_INLINE auto over_lanes(const C& /*context*/, const S& state) const {
    return word_mask(state.rest == 0.0);
  }

  template <class C, class S>
  FOATA_INLINE auto finish(const C& /*context*/, const S& state) const {
    auto together = (1 - law.alpha) / (law.shape_after(state.sticks) + (1 - law.alpha));
    return Values<typename C::Lanes::U64, kValues>{
        bits_of(state.largest.first),
        bits_of(state.largest.second),
        bits_of(state.largest.third),
        bits_of(state.first),
        bits_of(state.squares + state.rest_then * state.rest_then * together),
        to_integer(state.sticks)};
  }
};

// The n largest parts as an object, in decreasing order. The lanes break many sticks at once.
struct LargestSticks : ScratchSampler {
  StickLaw law;

  template <class L>
  struct State {
    double rest = 1;
    uint32_t kept = 0;
  };

  uint64_t steps() const { return kMostSticks; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    using L = typename C::Lanes;
    FOATA_NO_UNROLL
    for (uint64_t start = begin; start < end; start += L::kWidth) {
      if (is_over(state)) break;
      auto source = draw_at(context.stream, L::lane() + low(start), high(start));
      auto splits = law.split(source, to_real(widen(L::lane()) + start));
      FOATA_NO_UNROLL
      for (uint32_t lane = 0; lane < L::kWidth; ++lane) {
        if (is_over(state)) break;
        insert(context.object, state, state.rest * lane_of(splits.share, lane));
        state.rest *= lane_of(splits.rest, lane);
        const double least = state.kept < n ? 0 : load_real(context.object, n - 1);
        if (!law.is_in_doubt(least, state.rest, to_real(start + lane + 1))) state.rest = 0;
      }
    }
  }

  template <class S>
  FOATA_INLINE bool is_over(const S& state) const {
    return state.rest == 0;
  }

  // The parts that are missing have underflowed.
  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& context, const S& state) const {
    for (uint32_t rank = state.kept; rank < n; ++rank) store_real(context.object, rank, 0);
    return {};
  }

 private:
  template <class A, class S>
  FOATA_INLINE void insert(A parts, S& state, double part) const {
    if (state.kept == n && part <= load_real(parts, n - 1)) return;
    state.kept = min(state.kept + 1, n);
    uint32_t rank = state.kept - 1;
    for (; rank > 0 && load_real(parts, rank - 1) < part; --rank) {
      store_real(parts, rank, load_real(parts, rank - 1));
    }
    store_real(parts, rank, part);
  }
};

}  // namespace foata
