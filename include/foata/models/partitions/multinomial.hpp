// n points in k parts, by successive binomials: each part takes its share of the points that are
// left. The cost does not depend on n.
//
// With Dirichlet probabilities, those shares are independent beta variates. Part i uses draw 2 i
// for its count and draw 2 i + 1 for its share.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/counting_draws.hpp"
#include "foata/core/real_objects.hpp"
#include "foata/core/sampler.hpp"
#include "foata/models/partitions/part_weights.hpp"

namespace foata {

struct MultinomialLaw {
  double points = 0;
  PartWeights weights;
  bool is_dirichlet = false;

  template <class S, class Real>
  FOATA_INLINE Real count(const S& stream, const uint32_t* tables, uint32_t part, Real left) const {
    const double own = weights.of(tables, part);
    const double later = weights.after(tables, part);
    if (later == 0) return left;
    if (own == 0 || !any_lane(left > 0.0)) return 0.0;
    Split<Real> split{own / (own + later), later / (own + later)};
    if (is_dirichlet) split = draw_beta(draw_at(stream, 2 * part + 1), own, later);
    // 1 minus the larger probability would have lost the digits of the smaller.
    Real fewer = draw_binomial(draw_at(stream, 2 * part), left, min(split.share, split.rest));
    return select(split.rest < split.share, left - fewer, fewer);
  }
};

struct Multinomial {
  static constexpr Shape kShape = Shape::lanes;
  // The chosen part's count, the largest and the smallest; the parts that are occupied, and those
  // with one point; the share of the pairs of points that are together; Pearson's statistic;
  // and the points in the dust, each of which counts as a part of its own.
  static constexpr uint32_t kValues = 8;

  enum class Object : uint32_t { none, words, reals };

  MultinomialLaw law;
  double total_weight;
  uint32_t chosen_part;
  Object object;

  template <class L>
  struct State {
    using Real = RealOf<L>;
    Real placed = 0.0;
    Real chosen = 0.0;
    Real largest = 0.0;
    Real smallest = kMostCounted;
    Real occupied = 0.0;
    Real singletons = 0.0;
    Real ordered_pairs = 0.0;
    Real chi_square = 0.0;
  };

  uint64_t steps() const { return law.weights.parts; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    using L = typename C::Lanes;
    FOATA_NO_UNROLL
    for (uint32_t part = low(begin); part < end; ++part) {
      auto count = law.count(context.stream, context.tables, part, law.points - state.placed);
      state.placed = state.placed + count;
      if (part == chosen_part) state.chosen = count;
      if (object == Object::words) L::store_in_object(context, part, low(to_integer(count)));
      if (object == Object::reals) store_real_in_object(context, part, count);
      add_block(state, count, law.weights.of(context.tables, part) / total_weight * law.points);
    }
  }

  template <class C, class S>
  FOATA_INLINE auto finish(const C& /*context*/, const S& state) const {
    auto dust = law.points - state.placed;
    return Values<typename C::Lanes::U64, kValues>{
        to_integer(state.chosen),
        to_integer(max(state.largest, 1.0)),
        to_integer(state.smallest),
        to_integer(state.occupied + dust),
        to_integer(state.singletons + dust),
        bits_of(state.ordered_pairs / max(law.points * (law.points - 1), 1.0)),
        bits_of(state.chi_square),
        to_integer(dust)};
  }

 private:
  template <class S, class Real>
  static FOATA_INLINE void add_block(S& state, Real count, double expected) {
    state.largest = max(state.largest, count);
    state.smallest = min(state.smallest, count);
    state.occupied = state.occupied + min(count, 1.0);
    state.singletons = state.singletons + select(count == 1.0, 1.0, 0.0);
    state.ordered_pairs = state.ordered_pairs + count * (count - 1.0);
    Real excess = count - expected;
    if (expected > 0) state.chi_square = state.chi_square + excess * excess / expected;
  }
};

}  // namespace foata
