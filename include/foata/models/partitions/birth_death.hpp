// Poissonized blocks, for the sampler of processes/events.hpp.
//
// The blocks are independent. One of size N has death rate N and birth rate N + a, for a weight
// a > -1; unless a > 0, the size 0 absorbs. At time 2 n s, N / n tends to BESQ(2a) at time s.
//
// An event lays the rates end to end, block by block and death before birth.
#pragma once

#include "foata/models/processes/events.hpp"

namespace foata {

inline constexpr uint32_t kLaneBlocks = 8;

// The tables hold the k weights, and then the k sizes at the start.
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
  bool can_fix;                             // no weight is positive
  bool ends_at_fixation;                    // if nothing that is wanted changes after it
  std::array<double, kLaneBlocks> weights;  // the first ones
};

// In the lanes shape there are at most kLaneBlocks; otherwise the workspace holds their sizes.
template <Shape shape>
struct BirthDeath : BirthDeathRule {
  static constexpr Shape kShape = shape;
  static constexpr bool kByLane = shape == Shape::lanes;

  template <class L>
  struct State {
    std::array<RealOf<L>, kByLane ? kLaneBlocks : 1> sizes{};
    RealOf<L> size{};
    RealOf<L> rate{};
    RealOf<L> fixation{};  // infinite until it has come
    RealOf<L> survivor{};

    auto members() { return std::tie(sizes, size, rate, fixation, survivor); }
  };

  uint64_t workspace_words() const { return kByLane ? 0 : k; }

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
    state.fixation = kInfinity;
    update(context, state, 0.0, [&](uint32_t block, RealOf<L> /*size*/, double /*weight*/) {
      return RealOf<L>(static_cast<double>(context.tables[2 * k + block]));
    });
  }

  template <class C, class L>
  FOATA_INLINE void jump(const C& context, State<L>& state, const Event<L>& event) const {
    using Real = RealOf<L>;
    Real place = open_uniform(event.fraction >> 32, event.fraction) * state.rate;
    place = select(event.happens, place, kInfinity);
    Real end = 0.0;
    update(
        context, state, event.time,
        [&](uint32_t /*block*/, Real size, double weight) __attribute__((always_inline)) {
          Real begin = end;
          Real middle = begin + size;
          end = middle + max(size + weight, 0.0);
          if constexpr (L::kWidth == 1) {
            // GCC would turn selections into branches, which cannot be predicted.
            return size + (int{place < begin} - 2 * int{place < middle} + int{place < end});
          } else {
            Real moved = select(place < middle, size - 1.0, size + 1.0);
            return select(both(begin <= place, place < end), moved, size);
          }
        });
  }

  template <class C, class L>
  FOATA_INLINE Values<uint64_t, kValues> measure(const C& context, const State<L>& state,
                                                 uint32_t /*wanted*/) const {
    const auto points = static_cast<uint64_t>(state.size);
    uint64_t pairs = points * points;
    double first = 0;
    uint64_t blocks = 0;
    for_each_size(context, state, [&](uint32_t block, double real_size) {
      const auto size = static_cast<uint64_t>(real_size);
      if (block == 0) first = real_size;
      pairs -= size * size;
      blocks += size > 0;
    });
    const bool is_fixed = state.fixation < kInfinity;
    // The last block to die keeps the whole share.
    const double share = points > 0 ? first / state.size : state.survivor == 1;
    return {points,
            points > 0 || can_fix ? bits_of(share) : kUnfinished,
            bits_of(static_cast<double>(pairs) / max(state.size * state.size, 1.0)),
            blocks,
            is_fixed ? bits_of(state.fixation) : kUnfinished,
            is_fixed ? static_cast<uint64_t>(state.survivor) : kUnfinished};
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& state, uint64_t first) const {
    for_each_size(context, state, [&](uint32_t block, double size) {
      L::store_in_object(context, first + block, static_cast<uint32_t>(size));
    });
  }

 private:
  template <uint32_t kFirst = 0, class C, class L, class Visit>
  FOATA_INLINE void for_each_size(const C& context, const State<L>& state, Visit visit) const {
    if constexpr (kByLane) {
      // With constant indices the sizes can stay in registers.
      if constexpr (kFirst < kLaneBlocks) {
        visit(kFirst, state.sizes[kFirst]);
        if (kFirst + 1 < k) for_each_size<kFirst + 1>(context, state, visit);
      }
    } else {
      FOATA_NO_UNROLL
      for (uint32_t block = 0; block < k; ++block) {
        visit(block, static_cast<double>(context.workspace[block]));
      }
    }
  }

  // Gives each block the size change(block, its size, its weight).
  template <class C, class L, class Change>
  FOATA_INLINE void update(const C& context, State<L>& state, RealOf<L> time, Change change) const {
    using Real = RealOf<L>;
    Real points = 0.0;
    Real rates = 0.0;
    Real largest = 0.0;
    for_each_size(
        context, state, [&](uint32_t block, Real before) __attribute__((always_inline)) {
          const double weight = kByLane ? weights[block] : gather_real(context.tables, block);
          Real size = change(block, before, weight);
          if constexpr (kByLane) {
            state.sizes[block] = size;
          } else {
            context.workspace[block] = static_cast<uint32_t>(size);
          }
          points = points + size;
          rates = rates + size + max(size + weight, 0.0);
          largest = max(largest, size);
        });
    auto has_fixed = both(largest == points, time < state.fixation);
    if (__builtin_expect(any_lane(has_fixed), 0)) {
      state.fixation = select(has_fixed, time, state.fixation);
      for_each_size(context, state, [&](uint32_t block, Real size) {
        state.survivor = select(both(has_fixed, size > 0.0), Real(block + 1.0), state.survivor);
      });
    }
    state.size = points;
    state.rate = ends_at_fixation ? select(largest == points, Real(0.0), rates) : rates;
  }
};

}  // namespace foata
