// The blocks of birth_death.hpp from one observation to the next at once, for weights a >= 0: a
// chain for processes/process.hpp.
//
// Of N points, K ~ Binomial(N, 1 / (1 + u)) have descendants after a time u. The size is then K
// plus a negative binomial count, which is Poisson with mean u Gamma(K + a).
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/core/counting_draws.hpp"
#include "foata/models/partitions/birth_death.hpp"

namespace foata {

// The lanes shape has up to kFewBlocks. In the scratch shape the lanes take neighbouring blocks.
template <Shape shape>
struct BirthDeathLeaps : BirthDeathRule {
  static constexpr Shape kShape = shape;
  static constexpr bool kByLane = shape == Shape::lanes;

  double interval;

  template <class L>
  struct State {
    std::array<typename L::U32, kByLane ? kFewBlocks : 1> sizes{};
  };

  // A leap of many blocks takes a step for each, so that a launch may end within it.
  constexpr uint32_t steps_of_leap() const { return kByLane ? 1 : round_up(k, kMaxWidth); }
  uint64_t workspace_words() const { return round_up(k, kMaxWidth); }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    for_each_block(context, state,
                   [&](uint32_t block, auto& size) { size = context.tables[start_word(block)]; });
  }

  template <class C, class W>
  FOATA_INLINE void walk(const C& context, State<W>& state, uint64_t time, uint32_t length) const {
    using L = typename C::Lanes;
    const uint32_t number = low(time) / steps_of_leap();
    const uint32_t begin = low(time) % steps_of_leap();
    const uint32_t end = kByLane ? k : min(k, begin + length);
    FOATA_NO_UNROLL
    for (uint32_t first = begin; first < end; first += kByLane ? 1 : L::kWidth) {
      if constexpr (kByLane) {
        // The sizes move round, as an index would send them to a GPU's memory.
        auto size = leap(context, number, first, state.sizes[0]);
        FOATA_UNROLL
        for (uint32_t j = 0; j < kFewBlocks; ++j) {
          state.sizes[j] = j + 1 < min(k, kFewBlocks) ? state.sizes[j + 1] : size;
        }
      } else {
        const auto sizes = context.workspace + first;
        L::store(sizes, leap(context, number, min(L::lane() + first, k - 1), L::load(sizes)));
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    const auto sizes = [&](auto visit) {
      for_each_block(context, state,
                     [&](uint32_t block, const auto& size) { visit(block, to_real(widen(size))); });
    };
    RealOf<L> points = 0.0;
    sizes([&](uint32_t /*block*/, RealOf<L> size) { points = points + size; });
    return values_of<RealOf<L>>(points, kInfinity, 0.0, sizes);
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_block(context, state, [&](uint32_t block, const auto& size) {
      L::store_in_object(context, first + block, size);
    });
  }

 private:
  template <class C, class S, class Visit>
  FOATA_INLINE void for_each_block(const C& context, S& state, Visit visit) const {
    if constexpr (kByLane) {
      for_each_cut<kFewBlocks>(k + 1, [&](auto block) { visit(block, state.sizes[block]); });
    } else {
      for (uint32_t block = 0; block < k; ++block) visit(block, context.workspace[block]);
    }
  }

  // Leap t takes the draws 2^32 (3 t + j) + block, for j below 3.
  template <class C, class Block, class U32>
  FOATA_INLINE U32 leap(const C& context, uint32_t number, Block block, U32 size) const {
    const auto source = [&](uint32_t j) {
      return DrawSource<decltype(context.stream), Block>{context.stream, block, 3 * number + j};
    };
    auto lines = draw_binomial(source(0), to_real(widen(size)), 1 / (1 + interval));
    auto mean = draw_gamma(source(1), lines + gather_real(context.tables, block)) * interval;
    return low(to_integer(lines + draw_poisson(source(2), mean)));
  }
};

}  // namespace foata
