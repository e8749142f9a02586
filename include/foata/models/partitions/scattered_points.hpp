// The multinomial law when the points are far fewer than the parts, in O(1) a point.
//
// Fraction i places point i, and a hash table counts the parts that have any. With Dirichlet
// probabilities the points come from Pólya's urn: each earlier point adds 1 to its part's weight.
#pragma once

#include "foata/models/partitions/drawn_steps.hpp"
#include "foata/models/partitions/multinomial.hpp"

namespace foata {

struct ScatteredPoints : ScratchSampler {
  // Those of Multinomial, but for the dust.
  static constexpr uint32_t kValues = 7;

  MultinomialLaw law;
  double total_weight;
  uint32_t chosen_part;
  uint32_t slot_bits;
  uint32_t object_words;  // the first steps clear them

  template <class L>
  struct State {
    uint32_t chosen = 0;
    uint32_t largest = 0;
    uint32_t occupied = 0;
    uint32_t singletons = 0;
    uint64_t pairs = 0;
    double squares = 0;  // of the counts, each over its mean
  };

  uint64_t steps() const { return uint64_t{object_words} + n; }
  // Each slot has its part plus 1, and its count. Then comes the part of each point.
  uint64_t workspace_words() const { return (2U << slot_bits) + (law.is_dirichlet ? n : 0); }

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& state, uint64_t begin, uint64_t end) const {
    for (uint64_t word = begin; word < min(end, widen(object_words)); ++word) {
      context.object[word] = 0;
    }
    if (end <= object_words) return;
    const uint32_t first = max(low(begin), object_words) - object_words;
    const auto earlier_parts = context.workspace + (2U << slot_bits);
    for_each_drawn_step(
        context.stream, first, low(end) - object_words - first,
        [&](auto point, auto fraction) { return draw(context.tables, point, fraction.real()); },
        [&](uint32_t point, auto choices) {
          uint32_t part = choices[0];
          if (law.is_dirichlet) {
            earlier_parts[point] = part;
            earlier_parts[point] = part = earlier_parts[choices[1]];
          }
          add_point(context, state, part);
        });
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, kValues> finish(const C& /*context*/, const S& state) const {
    const auto ordered_pairs = static_cast<double>(2 * state.pairs);
    return {state.chosen,
            state.largest,
            0,
            state.occupied,
            state.singletons,
            bits_of(ordered_pairs / max(law.points * (law.points - 1), 1.0)),
            bits_of(max(state.squares - law.points, 0.0))};
  }

 private:
  // A part by the weights, and the point whose part is taken: an earlier one, or else this one.
  template <class U32, class Real>
  FOATA_INLINE std::array<U32, 2> draw(const uint32_t* tables, U32 point, Real uniform) const {
    Real earlier = law.is_dirichlet ? to_real(widen(point)) : Real(0.0);
    Real place = uniform * (earlier + total_weight);
    U32 copied = low(to_integer(floor(min(place, earlier))));
    place = max(place - earlier, 0.0);
    const uint32_t parts = law.weights.parts;
    if (law.weights.are_equal) {
      return {low(to_integer(floor(min(place / law.weights.common, parts - 1.0)))), copied};
    }
    // The weights lie end to end from the last part on.
    place = min(place, real_from_bits(bits_of(total_weight) - 1));
    U32 part = 0U;
    FOATA_NO_UNROLL
    for (uint32_t count = parts; count > 1; count -= count / 2) {
      U32 middle = part + count / 2;
      part = select(word_mask(place < gather_real(tables, middle + middle - 1U)), middle, part);
    }
    return {part, copied};
  }

  template <class C, class S>
  FOATA_INLINE void add_point(const C& context, S& state, uint32_t part) const {
    const auto slots = context.workspace;
    uint32_t slot = part * 0x9E3779B9U >> (32 - slot_bits);
    while (min(slots[2 * slot], slots[2 * slot] ^ (part + 1)) != 0) {
      slot = (slot + 1) & ((1U << slot_bits) - 1);
    }
    slots[2 * slot] = part + 1;
    const uint32_t before = slots[2 * slot + 1]++;
    if (object_words > 0) context.object[part] = before + 1;
    state.chosen += part == chosen_part;
    state.largest = max(state.largest, before + 1);
    state.occupied += before == 0;
    state.singletons += uint32_t{before == 0} - uint32_t{before == 1};
    state.pairs += before;
    const double weight = law.weights.of(context.tables, part);
    state.squares += (2 * before + 1) * (total_weight / law.points) / weight;
  }
};

}  // namespace foata
