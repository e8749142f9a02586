// The blocks of birth_death.hpp in any number, in O(1) an event: each point holds its block's
// number.
//
// The rates lie end to end: the death of each point; a birth to each, less the negative weights of
// the blocks that have points; and the positive weights. A negative weight rejects some of the
// parents that are drawn in its block. There are at most two such draws for an event, on average.
#pragma once

#include "foata/core/continuous_draws.hpp"
#include "foata/models/partitions/birth_death.hpp"
#include "foata/models/partitions/block_points.hpp"

namespace foata {

// Negative weights are summed as multiples of 2^-50, so that those of emptied blocks leave no
// trace.
inline constexpr double kDeficitUnit = 0x1p-50;
inline constexpr uint32_t kMostPoissonizedBlocks = 10'000;
static_assert(kMostPoissonizedBlocks < 0x1p64 * kDeficitUnit);

FOATA_INLINE uint64_t deficit_of(double weight) {
  return static_cast<uint64_t>(max(-weight, 0.0) / kDeficitUnit);
}

struct ManyBirthDeath : BirthDeathRule {
  static constexpr Shape kShape = Shape::scratch;

  uint32_t capacity;
  double gain;  // the sum of the positive weights

  template <class L>
  struct State {
    double excess = 0;  // of the rate over twice the size
    uint64_t deficit = 0;
    double fixation = kInfinity;
    uint64_t redraws = 0;
    uint32_t size = 0;
    uint32_t blocks = 0;  // that have points
    uint32_t survivor = 0;
  };

  uint64_t workspace_words() const { return uint64_t{k} + capacity; }

  template <class L>
  FOATA_INLINE double size(const State<L>& state) const {
    return state.size;
  }
  template <class L>
  FOATA_INLINE double rate(const State<L>& state) const {
    return mul_add(size(state), 2, state.excess);
  }

  template <class C, class L>
  FOATA_INLINE void start(const C& context, State<L>& state) const {
    lay_out_points(context.tables + start_word(0), k, context.workspace,
                   [&](uint32_t block, uint32_t size) {
                     state.size += size;
                     state.blocks += size > 0;
                     if (size > 0) state.deficit += deficit_of(gather_real(context.tables, block));
                   });
    settle(context, state, 0);
  }

  template <class C, class L>
  FOATA_INLINE void jump(const C& context, State<L>& state, const Event<L>& event) const {
    const auto sizes = context.workspace;
    const auto points = context.workspace + k;
    const uint32_t size = state.size;
    const double place = open_uniform(event.fraction >> 32, event.fraction) * rate(state);
    // The top bit mostly tells a birth, and so the next event need not wait for this one's place.
    auto is_birth = static_cast<uint32_t>(event.fraction >> 63);
    uint32_t point = static_cast<uint32_t>(place) - is_birth * size;
    uint32_t block = 0;
    if (__builtin_expect(point < size && (state.deficit == 0 || is_birth == 0), 1)) {
      block = points[point];
    } else {
      is_birth = place >= size;
      point = is_birth ? size : static_cast<uint32_t>(place);
      block = is_birth ? block_of_birth(context, state, place) : points[point];
      state.blocks += sizes[block] == 0;
    }
    points[size] = block;
    points[point] = points[size - 1 + is_birth];
    state.size = size + 2 * is_birth - 1;
    if (__builtin_expect((sizes[block] += 2 * is_birth - 1) == 0, 0)) {
      --state.blocks;
      state.deficit -= deficit_of(gather_real(context.tables, block));
      settle(context, state, event.time);
    }
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    return values_of(size(state), state.fixation, 1.0 * state.survivor, [&](auto visit) {
      for (uint32_t block = 0; block < k; ++block) visit(block, context.workspace[block]);
    });
  }

  template <class C, class L>
  FOATA_INLINE void write(const C& context, const State<L>& /*state*/, uint64_t first) const {
    for (uint32_t block = 0; block < k; ++block) {
      context.object[first + block] = context.workspace[block];
    }
  }

 private:
  template <class C, class L>
  FOATA_INLINE void settle(const C& context, State<L>& state, double time) const {
    state.excess = gain - static_cast<double>(state.deficit) * kDeficitUnit;
    if (state.blocks > 1 || state.fixation < kInfinity) return;
    state.fixation = time;
    state.survivor = context.workspace[k] + 1;
    if (ends_at_fixation) state.excess = -2 * size(state);
  }

  template <class C, class L>
  FOATA_INLINE uint32_t block_of_birth(const C& context, State<L>& state, double place) const {
    const auto points = context.workspace + k;
    const double n = state.size;
    const double deficit = static_cast<double>(state.deficit) * kDeficitUnit;
    if (place >= 2 * n - deficit) {
      const double among_weights =
          min(place - (2 * n - deficit), real_from_bits(bits_of(gain) - 1));
      return block_by_weight(context.tables + 2 * k, k, among_weights, 0);
    }
    if (state.deficit == 0) return points[static_cast<uint32_t>(place - n)];
    for (double uniform = (place - n) / (n - deficit);;) {
      const double parent = min(floor(uniform * n), n - 1);
      const uint32_t block = points[static_cast<uint32_t>(parent)];
      const double size = context.workspace[block];
      if ((uniform * n - parent) * size < size + gather_real(context.tables, block)) return block;
      uniform = draw_uniform(draw_at(context.stream.of_lane(0), state.redraws++));
    }
  }
};

}  // namespace foata
