// The up-down chain on any number of blocks, in O(1) a step: each point holds its block's number.
//
// The new point takes the place of the deleted one. It copies a uniform point, or else, with
// probability A / (points + A), joins block i with weight a_i. It is also a chain for leaps.hpp.
#pragma once

#include "foata/models/partitions/block_points.hpp"
#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/partitions/up_down.hpp"

namespace foata {

struct ManyBlocks : UpDownRule {
  static constexpr Shape kShape = Shape::scratch;

  double total_weight;
  bool ends_early;
  // Otherwise the passages are unknown, and each observation counts the points.
  bool follows_sizes;

  template <class L>
  struct State {
    uint64_t first_loss = kUnfinished;
    uint64_t fixation = kUnfinished;
    uint64_t steps_leapt = 0;
  };

  // The sizes, then the points.
  uint64_t workspace_words() const { return uint64_t{k} + n; }

  constexpr bool is_uneven(uint32_t /*wanted*/) const { return ends_early; }

  template <class C, class S>
  FOATA_INLINE void start(const C& context, S& state) const {
    lay_out_points(context.tables + start_word(0), k, context.workspace,
                   [&](uint32_t /*block*/, uint32_t size) {
                     if (size == 0) state.first_loss = 0;
                     if (size == n) state.fixation = 0;
                   });
  }

  template <class C, class S>
  FOATA_INLINE void walk(const C& context, S& state, uint64_t time, uint32_t length) const {
    const auto sizes = context.workspace;
    const auto points = context.workspace + k;
    const uint32_t models = n - !is_up_first;
    // The point that is copied, and the one whose place it takes.
    const auto pair_of = [&](auto copied, auto deleted) {
      if (!is_up_first) return std::array{decrement_if(copied < deleted, copied + 1U), deleted};
      // If the new point is the one deleted, point 0 copies itself.
      return std::array{select(deleted < n, copied, 0U), select(deleted < n, deleted, 0U)};
    };
    if (is_neutral && !follows_sizes) {
      const auto draw_points = [&](auto /*step*/, auto fraction) {
        auto deleted = fraction.take_below(n + is_up_first);
        return pair_of(fraction.take_below(models), deleted);
      };
      return for_each_drawn_step(
          context.stream, time, length, WholeDraw{mul_low(n + is_up_first, models), draw_points},
          [&](uint32_t /*step*/, auto pair) { points[pair[1]] = points[pair[0]]; });
    }
    const auto draw = [&](auto /*step*/, auto fraction) {
      auto deleted = fraction.take_below(n + is_up_first);
      auto arrival = draw_arrival(decltype(deleted)(models), fraction);
      auto pair = pair_of(arrival[0], deleted);
      return std::array{pair[0], arrival[1], arrival[2], pair[1]};
    };
    for_each_drawn_step(context.stream, time, length, draw, [&](uint32_t step, auto choices) {
      const uint32_t gainer =
          choices[0] < n ? points[choices[0]] : block_of(context, models, choices);
      const uint32_t loser = points[choices[3]];
      points[choices[3]] = gainer;
      if (!follows_sizes) return;
      const uint32_t gained = ++sizes[gainer];
      if (--sizes[loser] == 0) note_loss(state, time + (step - low(time)) + 1, gained == n);
    });
  }

  template <class C, class S, class Departures>
  FOATA_INLINE void descend(const C& context, S& state, Departures departures) const {
    const auto sizes = context.workspace;
    const auto points = context.workspace + k;
    departures([&](uint32_t /*size*/, uint64_t steps) { state.steps_leapt += steps; },
               [&](uint32_t size, uint32_t leaver) {
                 ++state.steps_leapt;
                 const uint32_t loser = points[leaver - 1];
                 points[leaver - 1] = points[size - 1];
                 if (follows_sizes && --sizes[loser] == 0) {
                   note_loss(state, state.steps_leapt, sizes[points[0]] == size - 1);
                 }
               });
  }

  // The point that is copied, if it is below `size`, and the two words of the place.
  template <class U32, class U64>
  FOATA_INLINE std::array<U32, 3> draw_arrival(U32 size, Fraction<U64> fraction) const {
    if (is_neutral) return {fraction.take_below(size), 0U, 0U};
    auto place = fraction.real() * (to_real(widen(size)) + total_weight);
    return {low(to_integer(floor(place))), high(bits_of(place)), low(bits_of(place))};
  }

  template <class C, class S>
  FOATA_INLINE void arrive(const C& context, S& /*state*/, uint32_t size,
                           std::array<uint32_t, 3> choices) const {
    const auto points = context.workspace + k;
    const uint32_t gainer =
        choices[0] < size ? points[choices[0]] : block_of(context, size, choices);
    points[size] = gainer;
    if (follows_sizes) ++context.workspace[gainer];
  }

  template <class S>
  FOATA_INLINE bool is_over(const S& state, uint32_t wanted) const {
    return is_neutral &&
           (wants_only_first_loss(wanted) ? state.first_loss : state.fixation) != kUnfinished;
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    count_points(context);
    BlockCensus<L> census;
    for (uint32_t block = 0; block < k; ++block) census.add(block, context.workspace[block]);
    return census.values(state.first_loss == kUnfinished, state.first_loss, state.fixation);
  }

  template <class C, class S>
  FOATA_INLINE void write(const C& context, const S& /*state*/, uint64_t first) const {
    count_points(context);
    for (uint32_t block = 0; block < k; ++block) {
      context.object[first + block] = context.workspace[block];
    }
  }

 private:
  // The weights lie end to end after the points.
  template <class C, class Choices>
  FOATA_INLINE uint32_t block_of(const C& context, uint32_t points, const Choices& choices) const {
    const double place = real_from_bits(widen(choices[1]) << 32 | choices[2]);
    return block_by_weight(context.tables, k, place, points);
  }

  template <class S>
  static FOATA_INLINE void note_loss(S& state, uint64_t time, bool is_fixed) {
    state.first_loss = min(state.first_loss, time);
    if (is_fixed) state.fixation = min(state.fixation, time);
  }

  template <class C>
  FOATA_INLINE void count_points(const C& context) const {
    if (follows_sizes) return;
    const uint32_t blocks = k;
    const uint32_t end = k + n;
    for (uint32_t block = 0; block < blocks; ++block) context.workspace[block] = 0;
    for (uint32_t word = blocks; word < end; ++word) ++context.workspace[context.workspace[word]];
  }
};

}  // namespace foata
