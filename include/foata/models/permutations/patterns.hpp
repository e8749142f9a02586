// The patterns of length 3, in O(n log n).
#pragma once

#include "foata/models/permutations/decode.hpp"
#include "foata/models/permutations/reading.hpp"

namespace foata {

constexpr Uint128 triples(uint64_t n) { return Uint128{n} * (n - 1) / 2 * (n - 2) / 3; }

// A count of triples is reported without this many of its low bits, so that it fits in 63.
constexpr int dropped_triple_bits(uint64_t n) {
  int bits = 0;
  while (triples(n) >> bits >> 63 != 0) ++bits;
  return bits;
}

// Split the other entries by left or right, and smaller or larger. A triple with this entry in the
// middle is 123 or 321; two entries from one quarter make one of those or one other pattern.
template <class Sum>
struct PatternSums {
  Sum increasing = 0;
  Sum decreasing = 0;
  std::array<Sum, 4> ordered_pairs{};  // in each quarter
  uint64_t values = 0;

  FOATA_INLINE void add(uint32_t n, uint32_t step, uint32_t left_smaller, uint32_t value) {
    const uint32_t left_larger = step - left_smaller;
    const uint32_t right_smaller = value - 1 - left_smaller;
    const uint32_t right_larger = n - value - left_larger;
    increasing += widen(left_smaller) * right_larger;
    decreasing += widen(left_larger) * right_smaller;
    const std::array quarters{left_smaller, left_larger, right_smaller, right_larger};
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) ordered_pairs[k] += widen(quarters[k]) * (quarters[k] - 1);
    values += value;
  }

  FOATA_INLINE void add(const PatternSums<uint64_t>& part) {
    increasing += part.increasing;
    decreasing += part.decreasing;
    FOATA_UNROLL
    for (uint32_t k = 0; k < 4; ++k) ordered_pairs[k] += part.ordered_pairs[k];
    values += part.values;
  }
};

// The counts of the patterns 123, 132, 213, 231, 312 and 321, from a permutation.
struct Patterns {
  static constexpr uint32_t kValues = 6;
  static constexpr bool kNeedsRanks = true;

  uint32_t n;
  int dropped_bits;

  template <class L>
  using State = PatternSums<Uint128>;

  FOATA_INLINE void take(State<Solo>& state, const Entry<Solo>& entry) const {
    state.add(n, entry.step, entry.smaller_before, entry.value);
  }

  FOATA_INLINE Values<uint64_t, kValues> finish(State<Solo> state) const {
    state.add(n, 0, 0, low(widen(n) * (widen(n) + 1) / 2 - state.values));  // the first entry
    const auto report = [&](Uint128 count) { return static_cast<uint64_t>(count >> dropped_bits); };
    const auto& [left_smaller, left_larger, right_smaller, right_larger] = state.ordered_pairs;
    return {report(state.increasing),
            report(right_larger / 2 - state.increasing),
            report(left_smaller / 2 - state.increasing),
            report(left_larger / 2 - state.decreasing),
            report(right_smaller / 2 - state.decreasing),
            report(state.decreasing)};
  }
};

// Counts them while it decodes, since the code holds the ranks that they need.
struct DecodeWithPatterns : DecodeCode {
  static constexpr uint32_t kValues = Patterns::kValues;
  static constexpr uint32_t kMaxSize = 1U << 27;  // a tile's sums then fit in 64 bits

  Patterns patterns;

  template <class L>
  using State = Patterns::State<Solo>;

  template <class C>
  FOATA_INLINE void advance(const C& context, State<Solo>& state, uint64_t begin,
                            uint64_t end) const {
    // A CPU overlaps the work on a long tile; a GPU has little room for one.
    constexpr uint32_t kTile = std::is_pointer_v<typename C::Array> ? 512 : 16;
    for (uint64_t done = begin; done < end; done += kTile) {
      const uint32_t length = min(kTile, low(end - done));
      const uint32_t first = n - low(done) - length;
      const auto entries = context.object + first;
      std::array<uint32_t, kTile> codes;
      for (uint32_t k = 0; k < length; ++k) codes[k] = entries[k];
      DecodeCode::advance(context, state, done, done + length);
      PatternSums<uint64_t> tile;
      for (uint64_t k = first == 0; k < length; ++k)
        tile.add(n, first + low(k), codes[k], entries[k]);
      state.add(tile);
    }
  }

  template <class C>
  FOATA_INLINE auto finish(const C& /*context*/, const State<Solo>& state) const {
    return patterns.finish(state);
  }
};

}  // namespace foata
