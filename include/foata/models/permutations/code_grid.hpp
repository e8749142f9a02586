// The permuton grid, straight from the code, in memory that does not depend on n.
//
// Take a grid line at value y and start with b = y. Going backwards, b -= (d_i < b) keeps b equal
// to the number of entries at most y among the first i. Reading one such counter a line at each
// column boundary gives the mass below and to the left of every corner. An entry is a square of
// side 1/n, which a line may cut: it then counts in proportion. In units of 1/(n G^2) the masses
// are integers.
#pragma once

#include "foata/models/permutations/code.hpp"

namespace foata {

inline constexpr uint32_t kMaxGridSize = 1024;

// Adds to counts[(x - 1)(G - 1) + y - 1] the mass at the inner corner (x, y), for 0 < x, y < G.
template <class Code>
struct CodeGrid {
  static constexpr Shape kShape = Shape::team;
  static constexpr uint32_t kValues = 0;

  Code code;
  uint32_t size;  // G

  template <class L>
  struct Lines {
    typename L::U32 above;  // b + 1, so that subtracting 1 cannot wrap
    // The line runs through the square of value y + 1, with `share` / G of it below. The share
    // drops to 0 once that entry is passed.
    typename L::U32 share;

    FOATA_INLINE void pass(uint32_t draw) {
      auto rank = typename L::U32(draw) + 1U;
      share = select(above == rank, 0U, share);
      above = max(above - 1U, min(above, rank));  // half the latency of a comparison and a mask
    }
  };

  // Two sets of lines in registers hide the latency of each other's comparisons.
  template <class L>
  using Group = std::array<Lines<L>, 2>;

  template <class L>
  struct State {
    std::array<Group<L>, kMaxGridSize / (2 * L::kWidth)> groups;
  };

  // Counted down from a padded n, so that tiles start where Philox blocks do.
  uint64_t steps() const { return round_up(code.n, kCodeTile); }
  uint64_t workspace_words() const { return kCodeTile; }

  template <class C, class L>
  FOATA_INLINE void advance(const C& context, State<L>& state, uint64_t begin, uint64_t end) const {
    if (begin == 0) start(state);
    const uint32_t padded = round_up(code.n, kCodeTile);
    for (uint32_t top = padded - low(begin); top > padded - low(end); top -= kCodeTile) {
      const uint32_t base = top - kCodeTile;
      const uint32_t limit = min(top, code.n);
      draw_steps(code, context, base, limit, context.workspace);
      for (uint32_t line = 0; line + 1 < size; line += 2 * L::kWidth) {
        walk(context, state.groups[line / (2 * L::kWidth)], line, base, limit);
      }
    }
  }

  template <class C, class L>
  FOATA_INLINE Values<uint64_t, 0> finish(const C& /*context*/, const State<L>& /*state*/) const {
    return {};
  }

 private:
  template <class L>
  FOATA_INLINE void start(State<L>& state) const {
    const uint32_t whole = code.n / size;
    const uint32_t rest = code.n % size;
    // floor(x / G) is (x * reciprocal) >> 31 for x < G^2 <= 2^20.
    const uint64_t reciprocal = (1U << 31) / size + 1;
    for (uint32_t line = 0; line < round_up(size - 1, 2 * L::kWidth); line += L::kWidth) {
      auto y = widen(min(L::lane() + (line + 1), size));
      auto spare = mul_low(y, widen(rest));
      auto carried = mul_low(spare, reciprocal) >> 31;
      state.groups[line / (2 * L::kWidth)][line / L::kWidth % 2] = {
          low(mul_low(y, widen(whole)) + carried) + 1U, low(spare - mul_low(carried, widen(size)))};
    }
  }

  // Takes the lines from `first_line` on back through the steps [base, limit) of the drawn tile.
  template <class C, class L>
  FOATA_INLINE void walk(const C& context, Group<L>& stored, uint32_t first_line, uint32_t base,
                         uint32_t limit) const {
    const uint32_t* tile = context.workspace;
    Group<L> group = stored;
    uint32_t left = limit - base;  // the steps of the tile not yet passed
    const auto pass_until = [&](uint32_t target) {
      while (left > target) {
        const uint32_t draw = tile[--left];
        for (Lines<L>& lines : group) lines.pass(draw);
      }
    };

    // Boundary x lies at position x n / G, in or at the right edge of entry ceil(x n / G).
    const uint64_t n = code.n;
    for (uint32_t x = min(low(widen(limit) * size / n), size - 1); x * n > widen(base) * size;
         --x) {
      const uint64_t entry = divide_up(x * n, widen(size));
      const uint64_t share_beyond = entry * size - x * n;
      pass_until(low(entry) - base);
      FOATA_UNROLL
      for (uint32_t half = 0; half < 2; ++half) {
        const uint32_t line = first_line + half * L::kWidth;
        if (line + 1 >= size) break;
        Lines<L> without = group[half];
        without.pass(tile[left - 1]);
        L::add_to(context.counts + ((x - 1) * (size - 1) + line),
                  weigh(group[half], size - share_beyond) + weigh(without, share_beyond),
                  size - 1 - line);
      }
    }
    pass_until(0);
    stored = group;
  }

  template <class L>
  FOATA_INLINE typename L::U64 weigh(const Lines<L>& lines, uint64_t weight) const {
    return mul_low(widen(lines.above - 1U), weight * size) + mul_low(widen(lines.share), weight);
  }
};

}  // namespace foata
