// The Wright-Fisher diffusion with weights a >= 0, by exact steps (Jenkins and Spanò, 2017, "Exact
// simulation of the Wright-Fisher diffusion").
//
// A step draws the number of lines of descent that span it, shares them out among the blocks as a
// multinomial l, and takes the new shares from Dirichlet(a + l). Its cost grows with the number of
// blocks, and hardly with its length.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/counting_draws.hpp"
#include "foata/models/partitions/shares.hpp"

namespace foata {

struct WrightFisher : Shares {
  // After the weights, the tables hold P(lines <= fewest_lines + k) for k below this power of two.
  uint32_t bounds = 0;
  double fewest_lines = 0;

  template <class C, class L>
  FOATA_INLINE void step(const C& context, State<L>& state, uint64_t time) const {
    using Real = RealOf<L>;
    const auto source = [&](uint32_t k) { return draw_at(context.stream, 2 * time * blocks + k); };
    ByBlock<L> work;  // the shares from each block on, and then the exponents of the gamma draws
    Real sum = 0.0;
    FOATA_NO_UNROLL
    for (uint32_t i = blocks; i > 0; --i) work[i - 1] = sum = sum + state.shares[i - 1];

    Real lines = lines_at<L>(context, draw_uniform(source(0)));
    Real largest = -kInfinity;
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) {
      Real own = lines;
      if (i + 1 < blocks) {
        own = draw_binomial(source(2 * i + 2), lines, state.shares[i] / max(work[i], kLeastRest));
      }
      lines = lines - own;
      auto gamma = draw_scaled_gamma(source(2 * i + 1), own + weight(context, i));
      state.shares[i] = select(gamma.exponent == -kInfinity, 0.0, gamma.factor);
      work[i] = gamma.exponent;
      largest = max(largest, gamma.exponent);
    }

    sum = 0.0;
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) {
      Real exponent = select(state.shares[i] > 0.0, work[i] - largest, 0.0);
      if (any_lane(exponent < 0.0)) state.shares[i] = state.shares[i] * exp(exponent);
      sum = sum + state.shares[i];
    }
    FOATA_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) state.shares[i] = state.shares[i] / sum;
    note_fixation(state, time);
  }

  // It keeps 0 / 0 out where no share, and so no line, is left.
  static constexpr double kLeastRest = 1e-300;

 private:
  template <class L, class C>
  FOATA_INLINE RealOf<L> lines_at(const C& context, RealOf<L> uniform) const {
    typename L::U32 below = 0U;
    FOATA_NO_UNROLL
    for (uint32_t half = bounds / 2; half > 0; half /= 2) {
      auto bound = gather_real(context.tables, below + (2 * blocks + half - 1));
      below = select(word_mask(bound <= uniform), below + half, below);
    }
    return to_real(widen(below)) + fewest_lines;
  }
};

}  // namespace foata
