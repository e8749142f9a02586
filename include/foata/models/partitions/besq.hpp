// The squared Bessel process dY = dimension ds + 2 sqrt(Y) dB, by exact steps of any length.
//
// Below dimension 2, a path from y first reaches 0 at the time y / C, where C is a chi-squared
// variate with 2 - dimension degrees. If that is after s, its value at s is that of a process of
// dimension 2 from y - s C. From dimension 2 on, the value is (sqrt(y) + sqrt(s) Z)^2 + s C, with
// dimension - 1 degrees. Neither needs a Poisson draw, and the cost does not depend on s.
#pragma once

#include <tuple>

#include "foata/core/continuous_draws.hpp"
#include "foata/models/processes/process.hpp"

namespace foata {

// Step number k takes the draws 3 k to 3 k + 2.
struct BesqStep {
  double dimension = 0;
  bool reflects = false;  // at 0, for a dimension between 0 and 2

  // C. It is never 0.
  template <class S>
  FOATA_INLINE auto draw_chi_squared(const S& stream, uint64_t number) const {
    const double shape = dimension < 2 ? 1 - dimension / 2 : (dimension - 1) / 2;
    auto source = draw_at(stream, 3 * number);
    auto gamma = shape == 1 ? draw_exponential(source) : draw_gamma(source, shape);
    return max(gamma + gamma, kLeastChiSquared);
  }

  // The value after `length`, a double or a real for each lane.
  template <class S, class Real, class Length>
  FOATA_INLINE Real end(const S& stream, uint64_t number, Real start, Length length,
                        Real chi_squared) const {
    auto normals = draw_normals(draw_at(stream, 3 * number + 1));
    Real spent = length * chi_squared;
    const bool can_hit = dimension < 2;
    Real root = sqrt(can_hit ? max(start - spent, 0.0) : start) + sqrt(length) * normals[0];
    if (!can_hit) return root * root + spent;
    auto hits = start <= spent;
    Real after_hit = 0.0;
    if (reflects && any_lane(hits)) {
      after_hit = 2.0 * max(length - start / chi_squared, 0.0) *
                  draw_gamma(draw_at(stream, 3 * number + 2), dimension / 2);
    }
    return select(hits, after_hit, root * root + length * (normals[1] * normals[1]));
  }

  // In place of a draw that underflows, which it may just below dimension 2.
  static constexpr double kLeastChiSquared = 1e-200;
};

struct Besq {
  static constexpr Shape kShape = Shape::lanes;
  enum Statistic : uint32_t { kValue, kAbsorbed, kLifetime, kStatistics };
  static constexpr uint32_t kValues = kStatistics;

  BesqStep move;
  double first_value = 0;
  double length = 0;        // of a step
  bool dies_early = false;  // many paths reach 0 many steps before the end

  template <class L>
  struct State {
    RealOf<L> value;
    RealOf<L> lifetime;  // infinite until it has come

    auto members() { return std::tie(value, lifetime); }
  };

  template <class C, class L>
  FOATA_INLINE void start(const C& /*context*/, State<L>& state) const {
    state.value = first_value;
    state.lifetime = kInfinity;
  }

  template <class C, class L>
  FOATA_INLINE void step(const C& context, State<L>& state, uint64_t time) const {
    auto chi_squared = move.draw_chi_squared(context.stream, time);
    auto first_hits = both(state.value <= length * chi_squared, state.lifetime == kInfinity);
    if (move.dimension < 2 && any_lane(first_hits)) {
      auto hit = static_cast<double>(time) * length + min(state.value / chi_squared, length);
      state.lifetime = select(first_hits, hit, state.lifetime);
    }
    state.value = move.end(context.stream, time, state.value, length, chi_squared);
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    using U64 = typename L::U64;
    auto has_hit = state.lifetime < kInfinity;
    return Values<U64, kValues>{bits_of(state.value),
                                select(has_hit, U64(move.reflects ? 0 : 1), U64(0)),
                                select(has_hit, bits_of(state.lifetime), U64(kUnfinished))};
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    write_real(context, first, 0, state.value);
  }

  template <class L>
  FOATA_INLINE auto is_over(const State<L>& state, uint32_t wanted) const {
    return word_mask(state.lifetime < (ends_at_zero(wanted) ? kInfinity : 0));
  }
  bool is_uneven(uint32_t wanted) const { return dies_early && ends_at_zero(wanted); }

 private:
  constexpr bool ends_at_zero(uint32_t wanted) const {
    return !move.reflects || (wanted >> kValue & 1) == 0;
  }
};

}  // namespace foata
