// A user's chain, whose state is a few reals, as the `Chain` of a Process.
//
// It is a struct with kName, kHelp, kParameters, kState, kBound, a double for each parameter,
// start() and step(state, draw); docs/library.md explains them.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/counting_draws.hpp"
#include "foata/core/real_objects.hpp"
#include "foata/models/own/reported.hpp"
#include "foata/models/processes/process.hpp"

namespace foata {

struct Parameter {
  const char* name;
  const char* help;
  double least;
  double greatest;
  bool is_whole = false;
};

struct Coordinate {
  const char* name;
  const char* help;
};

// Hands out independent draws, one for each lane.
template <class S>
struct Draws {
  using Real = RealOf<typename S::Lanes>;

  const S& stream;
  uint64_t& taken;

  FOATA_INLINE Real uniform() { return draw_uniform(next()); }
  FOATA_INLINE Real exponential() { return draw_exponential(next()); }
  FOATA_INLINE Real normal() { return draw_normal(next()); }
  FOATA_INLINE Real gamma(Real shape) { return draw_gamma(next(), shape); }
  FOATA_INLINE Real beta(Real a, Real b) { return draw_beta(next(), a, b).share; }
  FOATA_INLINE Real poisson(Real mean) { return draw_poisson(next(), mean); }
  FOATA_INLINE Real binomial(Real trials, Real p) { return draw_binomial(next(), trials, p); }

 private:
  FOATA_INLINE auto next() { return draw_at(stream, taken++); }
};

template <class Rule>
struct OwnChain {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = Rule::kState.size();
  static_assert(kValues <= kMaxValues, "a state has at most 8 coordinates");

  Rule rule;
  std::array<double, kValues> first_state;

  template <class L>
  struct State {
    std::array<RealOf<L>, kValues> coordinates{};
    uint64_t draws = 0;
  };

  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void start(const C& /*context*/, State<L>& state) const {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k) state.coordinates[k] = first_state[k];
  }

  template <class C, class L>
  FOATA_INLINE void walk(const C& context, State<L>& state, uint64_t /*time*/,
                         uint32_t length) const {
    Draws<decltype(context.stream)> draw{context.stream, state.draws};
    for (uint32_t k = 0; k < length; ++k) rule.step(state.coordinates, draw);
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    Values<typename L::U64, kValues> values;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k) values[k] = reported_real(state.coordinates[k]);
    return values;
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    FOATA_UNROLL
    for (uint32_t k = 0; k < kValues; ++k)
      store_real_in_object(context, first / 2 + k, state.coordinates[k]);
  }
};

}  // namespace foata
