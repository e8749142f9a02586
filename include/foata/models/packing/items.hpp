// The items of a packing, and the samplers that put them into the object in the order of packing.
#pragma once

#include <type_traits>

#include "foata/core/sampler.hpp"

namespace foata::packing {

// Sums of weights then fit in 64 bits, and the indices of a workspace in 32.
inline constexpr uint64_t kMostItems = 1'000'000'000;
// The largest capacity whose loads take one word.
inline constexpr uint64_t kLargestNarrowCapacity = ~0U - 1;

// An object opens with a word for each item. That is its weight or, if the capacity is wide, the
// place of its weight among the pairs of words that open the tables.
struct Items {
  uint32_t n = 0;
  uint64_t capacity = 0;

  constexpr bool is_wide() const { return capacity > kLargestNarrowCapacity; }
};

template <class Weight>
FOATA_INLINE Weight weight_of(const uint32_t* tables, uint32_t item) {
  if constexpr (std::is_same_v<Weight, uint32_t>) {
    return item;
  } else {
    return tables[2 * item] | widen(tables[2 * item + 1]) << 32;
  }
}

// For a sampler that goes over `length` indices several times: those of one sweep that fall in the
// steps [begin, end).
struct Sweep {
  uint32_t first;
  uint32_t last;

  FOATA_INLINE Sweep(uint32_t number, uint32_t length, uint64_t begin, uint64_t end)
      : first(index_at(widen(number) * length, length, begin)),
        last(index_at(widen(number) * length, length, end)) {}

 private:
  static FOATA_INLINE uint32_t index_at(uint64_t start, uint32_t length, uint64_t step) {
    return low(min(max(step, start) - start, widen(length)));
  }
};

// offset + floor(U_i count_of(i)), for the four items i of a block of the stream.
template <class S, class Block, class Count>
FOATA_INLINE auto draw_four_items(const S& stream, const Block& block, uint32_t offset,
                                  Count count_of) {
  using L = typename S::Lanes;
  auto leading = stream.block(Purpose::leading_bits, block);
  auto trailing = stream.block(Purpose::trailing_bits, block);
  std::array<typename L::U32, 4> draws;
  FOATA_UNROLL
  for (uint32_t k = 0; k < 4; ++k) {
    typename L::U64 count = widen(count_of((block << 2) + k));
    draws[k] = high(mul_low(leading[k], count) + (mul_low(trailing[k], count) >> 32)) + offset;
  }
  return draws;
}

struct ItemSampler : ScratchSampler {
  static constexpr Shape kShape = Shape::scratch_team;

  // Puts such draws into the words [begin, end) of the object.
  template <class C, class Count>
  static FOATA_INLINE void draw(const C& context, uint32_t begin, uint32_t end, uint32_t offset,
                                Count count_of) {
    using L = typename C::Lanes;
    for (uint32_t first = begin; first < end; first += 4 * L::kWidth) {
      L::store_interleaved(context.object + first,
                           draw_four_items(context.stream, L::lane() + first / 4, offset, count_of),
                           end - first);
    }
  }
};

// Independent weights, uniform on 1 to `heaviest`. Weight i rises with fraction i.
struct UniformItems : ItemSampler {
  uint32_t heaviest;

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    draw(context, low(begin), low(end), 1, [&](const auto& /*item*/) { return heaviest; });
  }
};

// A list from the tables. To shuffle it, item i takes the place floor(U_i (i + 1)), and the item
// that was there goes to the end.
struct ListedItems : ItemSampler {
  uint32_t list;  // where it starts in the tables
  bool shuffles;

  template <class C, class S>
  FOATA_INLINE void advance(const C& context, S& /*state*/, uint64_t begin, uint64_t end) const {
    using L = typename C::Lanes;
    const uint32_t* items = context.tables + list;
    uint32_t* order = context.object;
    if (!shuffles) {
      return L::for_each(low(begin), low(end), [&](uint32_t i) { order[i] = items[i]; });
    }
    draw(context, low(begin), low(end), 0, [](const auto& item) { return item + 1U; });
    L::sync();
    L::for_each(0, 1, [&](uint32_t /*one_lane*/) {
      for (uint64_t i = begin; i < end; ++i) {
        const uint32_t place = order[i];
        order[i] = order[place];
        order[place] = items[i];
      }
    });
  }
};

}  // namespace foata::packing
