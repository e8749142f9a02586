// Exact draws from the rows of a table of probabilities, by the alias method (Walker, 1977).
//
// A row cuts the 2^64 fractions into 2^b equal cells. A cell gives its own outcome to the fractions
// below its split, and one other outcome to the rest. All masses are integers, so an outcome of
// probability 0 has no fraction at all. `exact` is that definition; `draw` reaches the same outcome
// from the leading word alone, unless that ties with the split's.
//
// host/models/chains/alias_tables.hpp writes the words that these read.
#pragma once

#include <type_traits>

#include "foata/core/scalar_ops.hpp"

namespace foata {

// Every row has a cell for every outcome, so a draw takes one look-up. A cell's word holds the
// leading word of its split, less the b bits that number the cell, and then the other outcome.
struct DenseAlias {
  uint32_t bits = 0;      // b, at least 1
  uint32_t trailing = 0;  // where the splits' trailing words start, after all the cells' words

  template <class U32, class Fraction>
  FOATA_INLINE U32 draw(const uint32_t* tables, U32 row, const Fraction& fraction) const {
    const auto shift = static_cast<int>(bits);
    U32 own = fraction.leading >> (32 - shift);
    U32 cell = (row << shift) | own;
    U32 word = look_up(tables, trailing, cell);
    U32 other = word & ((1U << bits) - 1);
    return fraction.choose(fraction.leading << shift, word ^ other, tables + trailing, cell, own,
                           other);
  }

  FOATA_INLINE uint32_t exact(const uint32_t* tables, uint32_t row, uint64_t fraction) const {
    const uint32_t own = low(fraction >> (64 - bits));
    const uint32_t cell = (row << bits) + own;
    const uint64_t own_mass = widen(tables[cell] >> bits) << 32 | tables[trailing + cell];
    return fraction - (widen(own) << (64 - bits)) < own_mass ? own : tables[cell] % (1U << bits);
  }
};

// Each row has just enough cells for its positive entries. The tables open with a word for each
// row: its first cell, then 32 - b in five bits. A row may repeat its cells to have as many as the
// others, which changes no draw and spares looking that word up.
struct SparseAlias {
  // The words of a cell.
  static constexpr uint32_t kSplit = 0;
  static constexpr uint32_t kSplitTrailing = 1;
  static constexpr uint32_t kOwn = 2;
  static constexpr uint32_t kOther = 3;

  uint32_t cells = 0;  // where they start
  int bits = 0;        // b, if every row has the same

  template <class U32, class Fraction>
  FOATA_INLINE U32 draw(const uint32_t* tables, U32 row, const Fraction& fraction) const {
    U32 cell = cell_of(tables, row, fraction.leading) << 2;
#ifndef __CUDA_ARCH__
    // A lone trajectory waits for each load in turn, so it reads both outcomes with the split.
    if constexpr (std::is_integral_v<U32>) {
      const uint32_t* words = tables + cells + cell;
      return fraction.choose(fraction.leading, words[kSplit], words, kSplitTrailing, words[kOwn],
                             words[kOther]);
    }
#endif
    U32 outcome = fraction.choose(fraction.leading, gather(tables + cells + kSplit, cell),
                                  tables + cells + kSplitTrailing, cell, kOwn, kOther);
    return gather(tables + cells, cell + outcome);
  }

  FOATA_INLINE uint32_t exact(const uint32_t* tables, uint32_t row, uint64_t fraction) const {
    const uint32_t number = tables[row] / 32 + (high(fraction) >> tables[row] % 32);
    const uint32_t* cell = tables + cells + 4 * number;
    return cell[fraction < (widen(cell[kSplit]) << 32 | cell[kSplitTrailing]) ? kOwn : kOther];
  }

 private:
  template <class U32>
  FOATA_INLINE U32 cell_of(const uint32_t* tables, U32 row, U32 leading) const {
    if (bits > 0) return (row << bits) | (leading >> (32 - bits));
    U32 header = gather(tables, row);
    return (header >> 5) + (leading >> (header & 31U));
  }
};

}  // namespace foata
