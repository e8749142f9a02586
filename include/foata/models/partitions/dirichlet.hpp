// The Dirichlet law: independent gamma variates, each divided by their sum.
//
// The sum is Gamma(A) for the total weight A. If A is small, all the variates may underflow, so a
// first round of the same draws finds the greatest exponent, and they are taken relative to it.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/real_objects.hpp"
#include "foata/core/sampler.hpp"
#include "foata/models/partitions/largest_three.hpp"
#include "foata/models/partitions/part_weights.hpp"

namespace foata {

enum class GammaMethod : uint32_t {
  exponentials,  // all weights are 1: draw i gives the parts 2 i and 2 i + 1
  squares,       // the same if all are 1/2
  plain,         // draw i gives part i
  rescaled       // the same, relative to the greatest exponent
};

// From this total weight on, the square of the sum underflows with a probability below 2^-127.
inline constexpr double kLeastUnscaledWeight = 0.25;

// From so many parts on, one sample fills the lanes. The lanes shape writes only smaller objects.
inline constexpr uint32_t kManyParts = 32;

// In the scratch shape the lanes draw many parts of one sample at once, and a last round of steps
// divides the object by its sum.
template <Shape shape>
struct Dirichlet {
  static constexpr Shape kShape = shape;
  // The chosen part's share, the three largest, the smallest, and the sum of the squares.
  static constexpr uint32_t kValues = 6;

  PartWeights weights;
  GammaMethod method;
  uint32_t chosen_part;
  bool measures;
  bool writes_object;

  template <class L>
  struct State {
    using Real = std::conditional_t<shape == Shape::lanes, RealOf<L>, double>;
    Real lead = -kInfinity;
    Real total = 0.0;
    Real squares = 0.0;
    Real chosen = 0.0;
    Real smallest = kInfinity;
    LargestThree<Real> largest;
  };

  constexpr uint32_t first_round() const {
    return method == GammaMethod::rescaled ? weights.parts : 0;
  }
  uint64_t steps() const {
    const bool divides = shape == Shape::scratch && writes_object;
    return first_round() + weights.parts * (divides ? 2 : 1);
  }
  uint64_t workspace_words() const { return 0; }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    using Real = typename S::Real;
    const uint32_t parts = weights.parts;
    // The parts that these steps reach, in the round that starts at that step.
    const auto reach = [&](uint32_t round) {
      return PartRange{min(max(low(begin), round) - round, parts),
                       min(max(low(end), round) - round, parts)};
    };
    if (method == GammaMethod::rescaled) {
      for_each_part<1>(
          context, reach(0),
          [&](const auto& source) { return std::array{gamma(context, source).exponent}; },
          [&](uint32_t /*part*/, Real exponent) { state.lead = max(state.lead, exponent); });
    }
    if constexpr (shape == Shape::lanes) {
      std::array<Real, kManyParts> kept;
      draw_parts(context, state, reach(first_round()),
                 [&](uint32_t part, Real value) { kept[part] = value; });
      if (!writes_object) return;
      FOATA_NO_UNROLL
      for (uint32_t part = 0; part < parts; ++part) {
        store_real_in_object(context, part, kept[part] / state.total);
      }
    } else {
      draw_parts(context, state, reach(first_round()),
                 [&](uint32_t part, Real value) { store_real(context.object, part, value); });
      const PartRange divided = reach(first_round() + parts);
      for (uint64_t part = divided.first; part < divided.last; ++part) {
        store_real(context.object, part, load_real(context.object, part) / state.total);
      }
    }
  }

  template <class C, class S>
  FOATA_INLINE auto finish(const C& /*context*/, const S& state) const {
    Values<decltype(bits_of(state.total)), kValues> values{};
    if (!measures) return values;
    const auto share = [&](auto value) { return bits_of(value / state.total); };
    values = {share(state.chosen),         share(state.largest.first),
              share(state.largest.second), share(state.largest.third),
              share(state.smallest),       bits_of(state.squares / (state.total * state.total))};
    return values;
  }

 private:
  struct PartRange {
    uint32_t first;
    uint32_t last;
  };

  template <class C, class D>
  FOATA_INLINE auto gamma(const C& context, const D& source) const {
    auto part = min(source.number_low, weights.parts - 1);
    return draw_scaled_gamma(source, weights.of(context.tables, part));
  }

  template <class C, class S, class Keep>
  FOATA_INLINE void draw_parts(const C& context, S& state, PartRange range, Keep keep) const {
    const auto take = [&](uint32_t part, typename S::Real value) {
      state.total = state.total + value;
      if (writes_object) keep(part, value);
      if (!measures) return;
      state.squares = state.squares + value * value;
      state.smallest = min(state.smallest, value);
      state.largest.add(value);
      if (part == chosen_part) state.chosen = value;
    };
    // Without the attribute GCC 12 leaves the draw out of line.
    const auto pair = [&](const auto& source) __attribute__((always_inline)) {
      return method == GammaMethod::squares ? draw_half_gammas(source) : draw_exponentials(source);
    };
    const auto single = [&](const auto& source) {
      auto scaled = gamma(context, source);
      if (method == GammaMethod::rescaled) scaled.exponent = scaled.exponent - state.lead;
      return std::array{scaled.value()};
    };
    if (method < GammaMethod::plain) {
      for_each_part<2>(context, range, pair, take);
    } else {
      for_each_part<1>(context, range, single, take);
    }
  }

  // draw(source) gives kParts neighbouring parts, and the range starts at a multiple of that.
  template <uint32_t kParts, class C, class Draw, class Take>
  static FOATA_INLINE void for_each_part(const C& context, PartRange range, Draw draw, Take take) {
    using L = typename C::Lanes;
    if constexpr (shape == Shape::lanes || L::kWidth == 1) {
      FOATA_NO_UNROLL
      for (uint32_t start = range.first; start < range.last; start += kParts) {
        auto values = draw(draw_at(context.stream, start / kParts));
        take(start, values[0]);
        if (kParts == 2 && start + 1 < range.last) take(start + 1, values[kParts - 1]);
      }
    } else {
      // Vectors that are drawn one after another overlap, which hides their latency.
      constexpr uint32_t kTileDraws = 256;
      std::array<std::array<uint64_t, kTileDraws>, kParts> tile;
      FOATA_NO_UNROLL
      for (uint32_t start = range.first; start < range.last; start += kTileDraws * kParts) {
        const uint32_t count = min(kTileDraws * kParts, range.last - start);
        FOATA_NO_UNROLL
        for (uint32_t first = 0; first * kParts < count; first += L::kWidth) {
          auto values = draw(draw_at(context.stream, L::lane() + (start / kParts + first), 0));
          FOATA_UNROLL
          for (uint32_t k = 0; k < kParts; ++k) bits_of(values[k]).store(&tile[k][first]);
        }
        FOATA_NO_UNROLL
        for (uint32_t k = 0; k < count; k += kParts) {
          take(start + k, real_from_bits(tile[0][k / kParts]));
          if (kParts == 2 && k + 1 < count) take(start + k + 1, real_from_bits(tile.back()[k / 2]));
        }
      }
    }
  }
};

}  // namespace foata
