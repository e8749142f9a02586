// First Fit: each item in turn goes into the lowest-numbered bin that has room for it.
//
// Weights and loads are integers, so an exact fit is never missed. An item takes O(log n) steps.
#pragma once

#include "foata/models/packing/load_tree.hpp"
#include "foata/models/packing/measures.hpp"

namespace foata::packing {

// With K cells, a gap g is in cell floor(K g / capacity), and a weight w in that of the gap w - 1.
// The counts are the sums over samples of the gaps' K cells and the weights', then of their
// squares.
inline constexpr uint32_t kMostCells = 1000;

struct FirstFitTask {
  uint32_t facts = 0;       // where they go in the object; 0 for the bin of each item instead
  uint32_t cells = 0;       // of the histograms, if they are wanted
  bool finds_room = false;  // for Facts::last_room
};

template <class Weight>
struct FirstFit : Items, FirstFitTask {
  static constexpr bool kIsWide = sizeof(Weight) > sizeof(uint32_t);
  static constexpr Shape kShape = kIsWide ? Shape::scratch : Shape::scratch_team;
  static constexpr uint32_t kValues = 0;
  // So many searches overlap. More would often find their leaf filled by the items before them.
  static constexpr uint32_t kAhead = 8;

  using Sum = std::conditional_t<kIsWide, Uint128, uint64_t>;

  template <class L>
  struct State {
    Sum sum = 0;
    uint32_t bins = 0;
    uint32_t reach = 1;
    uint32_t large_items = 0;
    uint32_t half_items = 0;
    uint32_t last_bin = 0;
    Weight least_load = ~Weight{0};  // before the last item; each thread of a warp has its own
  };

  uint64_t steps() const { return uint64_t{n} * (cells > 0 || finds_room ? 2 : 1); }
  uint64_t workspace_words() const { return tree_words() + round_up(2 * cells, kMaxWidth); }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    LoadTree<Weight, L> tree(context.workspace, n, state.reach);
    const Sweep packing(0, n, begin, end);
    for (uint32_t first = packing.first; first < packing.last; first += kAhead) {
      tree.extend(state.reach = min(n, state.bins + kAhead));
      pack(context, state, tree, first, packing.last);
    }
    L::sync();
    const Sweep looking(1, n, begin, end);
    if (finds_room && looking.first < looking.last) find_least_load(context, state, tree, looking);
    if (cells > 0) count_cells(context, state, tree, looking);
  }

  template <class C, class L>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& context, const State<L>& state) const {
    L::sync();
    const auto histograms = context.workspace + tree_words();
    L::for_each(0, 2 * cells, [&](uint32_t cell) {
      const uint64_t count = histograms[cell];
      L::Single::add_to(context.counts + cell, count, 1);
      L::Single::add_to(context.counts + 2 * cells + cell, count * count, 1);
    });
    if (facts == 0) return {};

    const LoadTree<Weight, L> tree(context.workspace, n, 1);
    const uint32_t least_load = lane_of(L::least(low(state.least_load)), 0);
    const auto rest = static_cast<uint64_t>(state.sum % capacity);
    const Facts found{.bins = state.bins,
                      .large_items = state.large_items,
                      .half_items = state.half_items,
                      .last_opens = tree.load_of(state.last_bin) == weight_at(context, n - 1),
                      .last_room = low(capacity - min(capacity, widen(least_load))),
                      .full_bins = static_cast<uint32_t>(state.sum / capacity),
                      .rest_low = low(rest),
                      .rest_high = high(rest)};
    L::for_each(0, 1, [&](uint32_t /*one_lane*/) {
      found.write([&](uint32_t k, uint32_t word) { context.object[facts + k] = word; });
    });
    return {};
  }

 private:
  constexpr uint64_t tree_words() const { return load_tree_size(n) << kIsWide; }

  template <class C>
  FOATA_INLINE Weight weight_at(const C& context, uint32_t index) const {
    return weight_of<Weight>(context.tables, context.object[index]);
  }

  // Up to kAhead items from `first` on.
  template <class C, class L>
  FOATA_INLINE void pack(const C& context, State<L>& state, const LoadTree<Weight, L>& tree,
                         uint32_t first, uint32_t last) const {
    const auto full = static_cast<Weight>(capacity);
    std::array<Weight, kAhead> limits;
    FOATA_UNROLL
    for (uint32_t k = 0; k < kAhead; ++k) {
      limits[k] = full + 1 - weight_at(context, min(first + k, last - 1));
    }
    const std::array<uint32_t, kAhead> leaves = tree.find(limits);
    FOATA_UNROLL
    for (uint32_t k = 0; k < kAhead; ++k) {
      if (first + k == last) break;
      const Weight weight = full + 1 - limits[k];
      const uint32_t bin = tree.add(leaves[k], limits[k], weight);
      state.last_bin = bin;
      state.bins = max(state.bins, bin + 1);
      state.sum += weight;
      state.large_items += weight > full - weight;
      state.half_items += weight == full - weight;
      if (facts == 0) {
        L::for_each(0, 1, [&](uint32_t /*one_lane*/) { context.object[n + first + k] = bin + 1; });
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE void find_least_load(const C& context, State<L>& state,
                                    const LoadTree<Weight, L>& tree, const Sweep& sweep) const {
    const Weight last_weight = weight_at(context, n - 1);
    L::for_each(sweep.first, min(sweep.last, state.bins), [&](uint32_t bin) {
      const Weight load = tree.load_of(bin) - (bin == state.last_bin ? last_weight : 0);
      state.least_load = min(state.least_load, load > 0 ? load : ~Weight{0});
    });
  }

  template <class C, class L>
  FOATA_INLINE void count_cells(const C& context, const State<L>& state,
                                const LoadTree<Weight, L>& tree, const Sweep& sweep) const {
    const auto histograms = context.workspace + tree_words();
    const auto cell_of = [&](Sum gap) { return static_cast<uint32_t>(gap * cells / capacity); };
    L::for_each(sweep.first, sweep.last, [&](uint32_t i) {
      if (i < state.bins) L::take_ticket(histograms[cell_of(capacity - tree.load_of(i))]);
      L::take_ticket(histograms[cells + cell_of(weight_at(context, i) - 1)]);
    });
  }
};

}  // namespace foata::packing
