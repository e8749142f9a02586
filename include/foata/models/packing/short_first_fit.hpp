// First Fit on a short list, with a sample to each lane.
//
// Four items at a time pass along all the open bins, each just behind the one before. That is O(n)
// steps an item, but they have no branch and serve every lane at once.
#pragma once

#include <bit>

#include "foata/core/lane_access.hpp"
#include "foata/models/packing/measures.hpp"

namespace foata::packing {

// floor(cells gap / capacity) for a gap below the capacity, with no division.
class CellOfGap {
 public:
  CellOfGap(uint32_t cells, uint32_t capacity)
      : cells_(cells),
        shift_(std::countl_zero(capacity - 1) - 1),
        capacity_(capacity << shift_),
        slope_(static_cast<uint32_t>((uint64_t{cells} << 32) / capacity_)) {}

  constexpr uint32_t cells() const { return cells_; }

  template <class U32>
  FOATA_INLINE U32 operator()(U32 gap) const {
    gap = gap << shift_;
    U32 cell = high(mul_low(widen(gap), widen(slope_)));  // at most 1 too low
    return increment_if(capacity_ - 1 < gap * cells_ - cell * capacity_, cell);
  }

 private:
  uint32_t cells_;
  int shift_;
  uint32_t capacity_;  // scaled to more than 2^30, and at most 2^31
  uint32_t slope_;
};

// It draws the items as UniformItems or ListedItems does, and counts cells as FirstFit does.
struct ShortFirstFit {
  static constexpr Shape kShape = Shape::lanes;
  static constexpr uint32_t kValues = 0;
  // Of cells too. A GPU keeps two arrays of this size for every thread that it can hold.
  static constexpr uint32_t kMostItems = 512;
  static constexpr uint32_t kLargestCapacity = 1U << 31;

  enum class Source : uint32_t { uniform, sorted_uniform, list, shuffled_list };

  uint32_t n;
  uint32_t capacity;
  Source source;
  uint32_t heaviest;  // of uniform weights
  uint32_t list;      // where it starts in the tables
  uint32_t facts;     // where they go in the object
  CellOfGap cell_of;

  template <class L>
  struct State {};

  uint64_t steps() const { return 1; }
  uint64_t workspace_words() const { return 0; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& /*state*/, uint64_t /*begin*/,
                            uint64_t /*end*/) const {
    using U32 = typename L::U32;
    // Each array lends its room to a histogram while it is not needed.
    std::array<U32, kMostItems + 1> weights;
    std::array<U32, kMostItems + 1> limits;  // of what fits: a bin's gap plus 1
    FactsOf<U32> found;
    draw(context, weights.data(), found);
    count_cells(context, cell_of.cells(), limits.data(), n,
                [&](uint32_t item) { return cell_of(weights[item] - 1U); });
    const uint32_t open = pack<L>(weights.data(), limits.data(), found);
    count_cells(context, 0, weights.data(), open, [&](uint32_t bin) {
      return select(capacity < limits[bin], cell_of.cells(), cell_of(limits[bin] - 1U));
    });
    found.write([&](uint32_t k, const U32& word) { L::store_in_object(context, facts + k, word); });
  }

  template <class C, class S>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& /*context*/, const S& /*state*/) const {
    return {};
  }

 private:
  // Weights of 0 fill up the last four.
  template <class C, class U32>
  FOATA_INLINE void draw(const C& context, U32* weights, FactsOf<U32>& found) const {
    const bool is_listed = source == Source::list || source == Source::shuffled_list;
    for (uint32_t first = 0; first < n; first += 4) {
      auto four = draw_four_items(context.stream, first / 4, is_listed ? 0 : 1,
                                  [&](uint32_t item) { return is_listed ? item + 1 : heaviest; });
      FOATA_UNROLL
      for (uint32_t k = 0; k < 4; ++k) {
        const uint32_t item = first + k;
        const uint32_t listed = is_listed && item < n ? context.tables[list + item] : 0;
        U32 place = four[k];
        if (is_listed || item >= n) four[k] = listed;
        weigh(four[k], found);
        weights[item] = source == Source::sorted_uniform ? U32(0U) : four[k];
        if (source == Source::shuffled_list && item < n) {
          for_each_word(place, [&](uint32_t lane, uint32_t own) {
            set_word(weights[item], lane, lane_of(weights[own], lane));
            set_word(weights[own], lane, listed);
          });
        }
      }
      if (source == Source::sorted_uniform) insert(four, weights, first + 4);
    }
  }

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

  // Returns a bound on the bins of any lane.
  template <class L, class U32>
  FOATA_INLINE uint32_t pack(U32* weights, U32* limits, FactsOf<U32>& found) const {
    constexpr uint32_t kPlaced = ~0U;  // heavier than any gap
    const uint32_t empty = capacity + 1;
    for (uint32_t bin = 0; bin <= round_up(n, 4U); ++bin) limits[bin] = empty;
    U32 last = weights[n - 1];
    weights[n - 1] = 0U;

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

    // The last item goes alone, to see what room it finds.
    U32 unplaced = last;
    for (uint32_t bin = 0; bin <= open; ++bin) {
      U32 limit = limits[bin];
      found.last_room = max(found.last_room, select(limit < empty, limit - 1U, 0U));
      auto fits = unplaced < limit;
      limits[bin] = limit = select(fits, limit - unplaced, limit);
      unplaced = select(fits, kPlaced, unplaced);
      found.bins = increment_if(limit < empty, found.bins);
    }
    found.last_opens = increment_if(found.last_room < last, found.last_opens);
    return open + 1;
  }

  // Adds the histogram of cell_at(0) to cell_at(count - 1) to the counts from `first` on. The cell
  // after the last takes what should not be counted.
  template <class C, class U32, class CellAt>
  FOATA_INLINE void count_cells(const C& context, uint32_t first, U32* histogram, uint32_t count,
                                CellAt cell_at) const {
    const uint32_t cells = cell_of.cells();
    if (cells == 0) return;
    for (uint32_t cell = 0; cell <= cells; ++cell) histogram[cell] = 0U;
    FOATA_NO_UNROLL
    for (uint32_t index = 0; index < count; ++index) {
      for_each_word(cell_at(index), [&](uint32_t lane, uint32_t cell) {
        set_word(histogram[cell], lane, lane_of(histogram[cell], lane) + 1);
      });
    }
    FOATA_NO_UNROLL
    for (uint32_t cell = 0; cell < cells; ++cell) {
      U32 own = histogram[cell];
      C::Lanes::sum_into(context, first + cell, widen(own));
      C::Lanes::sum_into(context, 2 * cells + first + cell, widen(own * own));
    }
  }

  template <class U32>
  static FOATA_INLINE void set_word(U32& value, uint32_t lane, uint32_t word) {
    std::memcpy(bytes_of_lane(value, lane, sizeof word), &word, sizeof word);
  }

  // Calls visit(lane, its word).
  template <class U32, class Visit>
  static FOATA_INLINE void for_each_word(U32 value, Visit visit) {
    constexpr uint32_t kBytes = sizeof value;
    FOATA_UNROLL
    for (uint32_t lane = 0; lane < kBytes / sizeof lane; ++lane) visit(lane, lane_of(value, lane));
  }
};

}  // namespace foata::packing
