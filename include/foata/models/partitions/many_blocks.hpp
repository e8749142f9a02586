// The up-down chain on any number of blocks, in O(1) a step: each point holds its block's number.
//
// The new point takes the place of the deleted one. It copies a uniform point, or else, with
// probability A / (points + A), joins block i with weight a_i.
#pragma once

#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/partitions/up_down.hpp"

namespace foata {

struct ManyBlocks : UpDownRule {
  static constexpr Shape kShape = Shape::scratch;

  double total;  // of the weights in an up-move

  template <class L>
  struct State {
    uint64_t first_loss = kUnfinished;
    uint64_t fixation = kUnfinished;
  };

  // The sizes, then the points.
  uint64_t workspace_words() const { return uint64_t{k} + n; }

  constexpr bool is_uneven(uint32_t /*wanted*/) const { return is_neutral; }

  template <class C, class S>
  FOATA_INLINE void start(const C& context, S& state) const {
    uint32_t word = k;
    for (uint32_t block = 0; block < k; ++block) {
      const uint32_t size = context.tables[start_word(block)];
      context.workspace[block] = size;
      for (const uint32_t end = word + size; word < end; ++word) context.workspace[word] = block;
      if (size == 0) state.first_loss = 0;
      if (size == n) state.fixation = 0;
    }
  }

  template <class C, class S>
  FOATA_INLINE void walk(const C& context, S& state, uint64_t time, uint32_t length) const {
    const auto sizes = context.workspace;
    const auto points = context.workspace + k;
    const uint32_t models = n - !is_up_first;
    const auto draw = [this](auto /*step*/, auto fraction) {
      auto deleted = fraction.take_below(n + is_up_first);
      auto place = bits_of(fraction.real() * total);
      return std::array{deleted, high(place), low(place)};
    };
    for_each_drawn_step(context.stream, time, length, draw, [&](uint32_t step, auto choices) {
      const uint32_t deleted = choices[0];
      if (deleted == n) return;
      const double place = real_from_bits(widen(choices[1]) << 32 | choices[2]);
      const auto model = static_cast<uint32_t>(place);
      const uint32_t gainer = model < models ? points[model + (!is_up_first & (model >= deleted))]
                                             : block_by_weight(context.tables, place, models);
      const uint32_t loser = points[deleted];
      points[deleted] = gainer;
      const uint32_t gained = ++sizes[gainer];
      if (--sizes[loser] > 0) return;
      const uint64_t now = time + (step - low(time)) + 1;
      state.first_loss = min(state.first_loss, now);
      if (gained == n) state.fixation = min(state.fixation, now);
    });
  }

  template <class S>
  FOATA_INLINE bool is_over(const S& state, uint32_t wanted) const {
    return is_neutral &&
           (wants_only_first_loss(wanted) ? state.first_loss : state.fixation) != kUnfinished;
  }

  template <class C, class L>
  FOATA_INLINE auto measure(const C& context, const State<L>& state, uint32_t /*wanted*/) const {
    BlockCensus<L> census;
    for (uint32_t block = 0; block < k; ++block) census.add(block, context.workspace[block]);
    return census.values(state.first_loss == kUnfinished, state.first_loss, state.fixation);
  }

  template <class C, class S>
  FOATA_INLINE void write(const C& context, const S& /*state*/, uint64_t first) const {
    for (uint32_t block = 0; block < k; ++block) {
      context.object[first + block] = context.workspace[block];
    }
  }

 private:
  // The weights lie end to end after the points.
  FOATA_INLINE uint32_t block_by_weight(const uint32_t* tables, double place,
                                        uint32_t points) const {
    uint32_t first = 0;
    for (uint32_t count = k; count > 1; count -= count / 2) {
      if (points + gather_real(tables, first + count / 2 - 1) <= place) first += count / 2;
    }
    return first;
  }
};

}  // namespace foata
