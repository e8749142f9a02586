// Poissonized blocks, for the sampler of processes/events.hpp.
//
// The blocks are independent. One of size N has death rate N and birth rate N + a, for a weight
// a > -1; unless a > 0, the size 0 absorbs. At time 2 n s, N / n tends to BESQ(2a) at time s.
//
// An event lays the rates end to end, all deaths before all births. This file has up to kFewBlocks
// blocks, and what many_birth_death.hpp and birth_death_leaps.hpp share with them.
#pragma once

#include "foata/models/partitions/block_cuts.hpp"
#include "foata/models/processes/events.hpp"

namespace foata {

// The tables hold the k weights, the k sums of the positive ones so far, and the sizes at the
// start.
struct BirthDeathRule {
  enum Value : uint32_t {
    kSize,
    kFirstShare,
    kHeterozygosity,
    kBlocks,
    kFixation,
    kSurvivor,
    kValues
  };

  uint32_t k;
  bool can_fix;           // no weight is positive
  bool ends_at_fixation;  // if nothing that is wanted changes after it
  bool varies_in_length;

  constexpr bool is_uneven() const { return varies_in_length; }
  constexpr uint32_t start_word(uint32_t block) const { return 4 * k + block; }

  // sizes(visit) calls visit(block, its size) for each. The fixation is infinite until it has come.
  template <class Real, class Sizes>
  FOATA_INLINE auto values_of(Real points, Real fixation, Real survivor, Sizes sizes) const {
    using U64 = decltype(bits_of(points));
    Real first = 0.0;
    Real pairs = 0.0;
    Real blocks = 0.0;
    sizes([&](uint32_t block, Real size) __attribute__((always_inline)) {
      if (block == 0) first = size;
      pairs = pairs + size * (points - size);
      blocks = blocks + min(size, 1.0);
    });
    // The last block to die keeps the whole share.
    U64 last_share = bits_of(select(survivor == 1.0, Real(1.0), Real(0.0)));
    if (!can_fix) last_share = kUnfinished;
    auto is_fixed = fixation < kInfinity;
    return Values<U64, kValues>{to_integer(points),
                                select(points > 0.0, bits_of(first / max(points, 1.0)), last_share),
                                bits_of(pairs / max(points * points, 1.0)),
                                to_integer(blocks),
                                select(is_fixed, bits_of(fixation), kUnfinished),
                                select(is_fixed, to_integer(survivor), kUnfinished)};
  }
};

// Up to kFewBlocks, in registers. Deaths and births each go block by block.
template <Shape shape>
struct BirthDeath : BirthDeathRule {
  static constexpr Shape kShape = shape;
  static constexpr uint32_t kCuts = kFewBlocks - 1;

  bool has_weights;
  bool notes_fixation;
  std::array<double, kFewBlocks> weights;

  template <class L>
  struct State {
    std::array<RealOf<L>, kCuts> cuts{};
    RealOf<L> size{};
    RealOf<L> rate{};
    RealOf<L> fixation{};
    RealOf<L> survivor{};

    auto members() { return std::tie(cuts, size, rate, fixation, survivor); }
  };

  uint64_t workspace_words() const { return 0; }

  template <class L>
  FOATA_INLINE RealOf<L> size(const State<L>& state) const {
    return state.size;
  }
  template <class L>
  FOATA_INLINE RealOf<L> rate(const State<L>& state) const {
    return state.rate;
  }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    double sum = 0;
    for_each_cut<kCuts>(k, [&](auto j) { state.cuts[j] = sum += context.tables[start_word(j)]; });
    state.size = sum + context.tables[start_word(k - 1)];
    state.fixation = kInfinity;
    settle(state, 0.0);
  }

  template <class C, class L>
  FOATA_INLINE void jump(const C& /*context*/, State<L>& state, const Event<L>& event) const {
    using Real = RealOf<L>;
    Real uniform = open_uniform(event.fraction >> 32, event.fraction);
    Real place = uniform * state.rate;
    // The same test, but with no weights it need not wait for the last event.
    auto is_birth = has_weights ? place >= state.size : uniform >= 0.5;
    Real change = select(event.happens, add_where(is_birth, Real(-1.0), Real(2.0)), Real(0.0));
    if (has_weights) {
      Real previous = 0.0;
      Real gain = 0.0;
      for_each_cut<kCuts>(
          k, [&](auto j) __attribute__((always_inline)) {
            gain = gain + weight_at<Real>(j, state.cuts[j] - previous);
            previous = state.cuts[j];
            auto is_before = place < add_where(is_birth, previous, state.size + gain);
            state.cuts[j] = add_where(is_before, previous, change);
          });
    } else {
      place = add_where(is_birth, place, -state.size);
      for_each_cut<kCuts>(
          k, [&](auto j) __attribute__((always_inline)) {
            state.cuts[j] = add_where(place < state.cuts[j], state.cuts[j], change);
          });
    }
    state.size = state.size + change;
    settle(state, event.time);
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& /*context*/, const State<L>& state,
                            uint32_t /*wanted*/) const {
    return values_of(state.size, state.fixation, state.survivor,
                     [&](auto visit) { for_each_size(k, state.cuts, state.size, visit); });
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_size(k, state.cuts, state.size, [&](uint32_t block, auto size) {
      L::store_in_object(context, first + block, low(to_integer(size)));
    });
  }

 private:
  // A negative weight ends with its block.
  template <class Real>
  FOATA_INLINE Real weight_at(uint32_t block, Real size) const {
    return max(Real(weights[block]), -size);
  }

  template <class L>
  FOATA_INLINE void settle(State<L>& state, RealOf<L> time) const {
    using Real = RealOf<L>;
    Real gain = 0.0;
    if (has_weights) {
      for_each_size(
          k, state.cuts, state.size, [&](uint32_t block, Real size) __attribute__((always_inline)) {
            gain = gain + weight_at(block, size);
          });
    }
    state.rate = state.size + (state.size + gain);
    if (!notes_fixation) return;
    auto is_fixed = largest_size(k, state.cuts, state.size) == state.size;
    if (ends_at_fixation) state.rate = select(is_fixed, Real(0.0), state.rate);
    auto has_fixed = both(is_fixed, time < state.fixation);
    if (__builtin_expect(any_lane(has_fixed), 0)) {
      state.fixation = select(has_fixed, time, state.fixation);
      for_each_size(k, state.cuts, state.size, [&](uint32_t block, Real size) {
        state.survivor = select(both(has_fixed, size > 0.0), Real(block + 1.0), state.survivor);
      });
    }
  }
};

}  // namespace foata
