// First Fit on a short list of uniform weights, with a sample to each lane.
//
// Four items at a time pass along all the open bins, each just behind the one before. That is O(n)
// steps an item, but they have no branch and serve every lane at once.
#pragma once

#include "foata/models/packing/measures.hpp"

namespace foata::packing {

// Its facts leave out the last item.
struct ShortFirstFit {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;
  // A GPU keeps two arrays of this size for every thread that it can hold.
  static constexpr uint32_t kMostItems = 512;

  uint32_t n;
  uint32_t capacity;  // at most 2^31
  uint32_t heaviest;
  bool sorts;
  uint32_t facts;  // where they go in the object

  template <class L>
  struct State {};

  uint64_t steps() const { return 1; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& /*state*/, uint64_t /*begin*/,
                            uint64_t /*end*/) const {
    using U32 = typename L::U32;
    // Weights of 0 fill up the last four.
    std::array<U32, kMostItems> weights;
    FactsOf<U32> found;
    for (uint32_t first = 0; first < n; first += 4) {
      auto four = draw_four_items(context.stream, first / 4, 1, [&](uint32_t) { return heaviest; });
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        if (first + k >= n) four[k] = 0U;
        weigh(four[k], found);
        weights[first + k] = sorts ? U32(0U) : four[k];
      }
      if (sorts) insert(four, weights.data(), first + 4);
    }
    found.bins = pack<L>(weights.data());
    found.write([&](uint32_t k, const U32& word) { L::store_in_object(context, facts + k, word); });
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& /*context*/, const S& /*state*/) const {
    return {};
  }

 private:
  template <class U32>
  FOATA_INLINE void weigh(const U32& weight, FactsOf<U32>& found) const {
    found.large_items = increment_if(capacity - weight < weight, found.large_items);
    found.half_items = increment_if(capacity - weight == weight, found.half_items);
    U32 rest = found.rest_low + weight;
    found.full_bins = increment_if(capacity - 1 < rest, found.full_bins);
    found.rest_low = min(rest, rest - capacity);
  }

  // The `count` weights are in decreasing order, and end in four zeros.
  template <class U32>
  static FOATA_INLINE void insert(std::array<U32, 4> four, U32* weights, uint32_t count) {
    for (uint32_t place = 0; place < count; ++place) {
      U32 heavier = weights[place];
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        U32 lighter = min(heavier, four[k]);
        heavier = max(heavier, four[k]);
        four[k] = lighter;
      }
      weights[place] = heavier;
    }
  }

  // Returns the number of bins.
  template <class L>
  FOATA_INLINE typename L::U32 pack(const typename L::U32* weights) const {
    using U32 = typename L::U32;
    constexpr uint32_t kPlaced = ~0U;  // heavier than any gap
    const uint32_t empty = capacity + 1;
    std::array<U32, kMostItems + 1> limits;  // of what fits: a bin's gap plus 1
    for (uint32_t bin = 0; bin <= round_up(n, 4U); ++bin) limits[bin] = empty;

    uint32_t open = 0;  // in any lane
    for (uint32_t first = 0; first < n; first += 4) {
      std::array<U32, 4> four{weights[first], weights[first + 1], weights[first + 2],
                              weights[first + 3]};
      for (uint32_t bin = 0; bin < open + 4; ++bin) {
        U32 limit = limits[bin];
        FOATA_UNROLL
        for (uint32_t k = 0; k < 4; ++k) {
          auto fits = four[k] < limit;
          limit = select(fits, limit - four[k], limit);
          four[k] = select(fits, kPlaced, four[k]);
        }
        limits[bin] = limit;
      }
      while (L::count(limits[open] < empty) > 0) ++open;
    }
    U32 bins = 0U;
    for (uint32_t bin = 0; bin < open; ++bin) bins = increment_if(limits[bin] < empty, bins);
    return bins;
  }
};

}  // namespace foata::packing
