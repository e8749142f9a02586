// The squared Bessel process dY = dimension ds + 2 sqrt(Y) dB, by exact steps of any length.
//
// Below dimension 2, a path from y first reaches 0 at the time y / C, where C is a chi-squared
// variate with 2 - dimension degrees. If that is after s, its value at s is that of a process of
// dimension 2 from y - s C. From dimension 2 on, the value is (sqrt(y) + sqrt(s) Z)^2 + s C, with
// dimension - 1 degrees. Neither needs a Poisson draw, and the cost does not depend on s.
#pragma once

#include <tuple>

#include "foata/core/continuous_draws.hpp"
#include "foata/core/real_objects.hpp"
#include "foata/models/processes/process.hpp"

namespace foata {

// Step number k takes the draws 3 k to 3 k + 2.
struct BesqStep {
  // In place of a draw that underflows, which it may just below dimension 2.
  static constexpr double kLeastChiSquared = 1e-200;

  double dimension = 0;
  bool reflects = false;  // at 0, for a dimension between 0 and 2
};

// C. It is never 0.
template <class S>
FOATA_OUT_OF_LINE auto draw_chi_squared(BesqStep step, const S& stream, uint64_t number) {
  const double shape = step.dimension < 2 ? 1 - step.dimension / 2 : (step.dimension - 1) / 2;
  auto source = draw_at(stream, 3 * number);
  auto gamma = shape == 1 ? draw_exponential(source) : draw_gamma(source, shape);
  return max(gamma + gamma, BesqStep::kLeastChiSquared);
}

// The caller takes the square root of the length, which many steps share.
template <class Real, class S>
FOATA_OUT_OF_LINE Real value_after(BesqStep step, const S& stream, uint64_t number,
                                   const Real& start, const Real& length, const Real& root_length,
                                   const Real& chi_squared) {
  auto normals = draw_normals(draw_at(stream, 3 * number + 1));
  Real spent = length * chi_squared;
  const bool can_hit = step.dimension < 2;
  Real radius = sqrt(can_hit ? max(start - spent, 0.0) : start) + root_length * normals[0];
  if (!can_hit) return radius * radius + spent;
  auto hits = start <= spent;
  Real after_hit = 0.0;
  if (step.reflects && any_lane(hits)) {
    after_hit = 2.0 * max(length - start / chi_squared, 0.0) *
                draw_gamma(draw_at(stream, 3 * number + 2), step.dimension / 2);
  }
  return select(hits, after_hit, radius * radius + length * (normals[1] * normals[1]));
}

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
    auto chi_squared = draw_chi_squared(move, context.stream, time);
    auto first_hits = both(state.value <= length * chi_squared, state.lifetime == kInfinity);
    if (move.dimension < 2 && any_lane(first_hits)) {
      auto hit = static_cast<double>(time) * length + min(state.value / chi_squared, length);
      state.lifetime = select(first_hits, hit, state.lifetime);
    }
    state.value = value_after<RealOf<L>>(move, context.stream, time, state.value, length,
                                         sqrt(length), chi_squared);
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
    store_real_in_object(context, first / 2, state.value);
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
