#include "host/models/chains/alias_tables.hpp"

#include <fmt/format.h>

#include <bit>

#include "foata/core/error.hpp"

namespace foata {
namespace {

// A sparse row's header has 27 bits for its first cell.
constexpr uint64_t kMostCells = uint64_t{1} << 27;

struct Cell {
  uint64_t own_mass = 0;
  uint32_t other = 0;
};

uint32_t bits_for(std::size_t outcomes) {
  return low(std::bit_width(max(outcomes, uint64_t{2}) - 1));
}

// Shares out 2^64. Rounding the cumulative sums keeps errors from adding up along the row.
std::vector<Uint128> masses_of(std::span<const double> probabilities) {
  constexpr int kGuardBits = 37;
  std::vector<Uint128> masses;
  masses.reserve(std::bit_ceil(probabilities.size()));
  Uint128 sum = 0;
  for (const double probability : probabilities) {
    sum += static_cast<Uint128>(probability * 0x1p100);
    masses.push_back(sum >> kGuardBits);
  }
  Uint128 before = 0;
  for (Uint128& mass : masses) {
    const Uint128 cumulative = (mass << 64) / (sum >> kGuardBits);
    mass = cumulative - before;
    before = cumulative;
  }
  return masses;
}

// Vose's pairing. In integers it ends with every remaining outcome filling its own cell exactly.
std::vector<Cell> cells_of(std::span<const double> probabilities) {
  const uint32_t bits = bits_for(probabilities.size());
  const uint64_t capacity = uint64_t{1} << (64 - bits);
  std::vector<Uint128> masses = masses_of(probabilities);
  masses.resize(std::size_t{1} << bits);
  std::vector<Cell> cells(masses.size());
  std::vector<uint32_t> light;
  std::vector<uint32_t> heavy;
  for (uint32_t outcome = 0; outcome < masses.size(); ++outcome) {
    (masses[outcome] < capacity ? light : heavy).push_back(outcome);
    cells[outcome].other = outcome;
  }
  while (!light.empty()) {
    const uint32_t donor = heavy.back();
    Cell& cell = cells[light.back()];
    cell = {static_cast<uint64_t>(masses[light.back()]), donor};
    light.pop_back();
    masses[donor] -= capacity - cell.own_mass;
    if (masses[donor] < capacity) {
      heavy.pop_back();
      light.push_back(donor);
    }
  }
  return cells;
}

// Those of the longest row, if giving every row as many adds few cells; else 0.
uint32_t common_bits(const Chain& chain) {
  uint32_t bits = 0;
  uint64_t cells = 0;
  for (uint32_t state = 0; state < chain.size(); ++state) {
    bits = max(bits, bits_for(chain.row(state).size()));
    cells += uint64_t{1} << bits_for(chain.row(state).size());
  }
  return widen(chain.size()) << bits <= min(cells + cells / 4, kMostCells) ? bits : 0;
}

DenseAlias make_room(std::size_t rows, std::size_t outcomes, std::vector<uint32_t>& tables) {
  const uint32_t bits = bits_for(outcomes);
  const uint32_t cells = round_up(low(rows << bits), kTableGranule);
  tables.resize(2 * cells);
  return {.bits = bits, .trailing = cells};
}

void write_row(const DenseAlias& alias, uint32_t row, std::span<const double> probabilities,
               std::vector<uint32_t>& tables) {
  uint32_t index = row << alias.bits;
  for (const Cell& cell : cells_of(probabilities)) {
    tables[index] = high(cell.own_mass) << alias.bits | cell.other;
    tables[alias.trailing + index++] = low(cell.own_mass);
  }
}

}  // namespace

DenseAlias write_dense_alias(std::span<const double> probabilities, std::vector<uint32_t>& tables) {
  const DenseAlias alias = make_room(1, probabilities.size(), tables);
  write_row(alias, 0, probabilities, tables);
  return alias;
}

bool suits_dense_alias(const Chain& chain) {
  constexpr uint64_t kCellsInCache = 1 << 16;
  const uint64_t cells = widen(chain.size()) << bits_for(chain.size());
  return cells <= min(max(kCellsInCache, 8 * chain.transitions.size()), kMostCells);
}

DenseAlias write_dense_alias(const Chain& chain, std::vector<uint32_t>& tables) {
  const DenseAlias alias = make_room(chain.size(), chain.size(), tables);
  for (uint32_t state = 0; state < chain.size(); ++state) {
    std::vector<double> row(chain.size());
    for (const Transition& step : chain.row(state)) row[step.to] = step.probability;
    write_row(alias, state, row, tables);
  }
  return alias;
}

SparseAlias write_sparse_alias(const Chain& chain, std::vector<uint32_t>& tables) {
  const uint32_t least_bits = common_bits(chain);
  uint64_t cell_count = 0;
  for (uint32_t state = 0; state < chain.size(); ++state) {
    const uint32_t bits = max(least_bits, bits_for(chain.row(state).size()));
    tables.push_back(low(cell_count) << 5 | (32 - bits));
    cell_count += uint64_t{1} << bits;
  }
  if (cell_count > kMostCells) {
    throw BadInput(fmt::format(
        "a chain may have {} transitions, with each row's rounded up to a power of two, not {}",
        kMostCells, cell_count));
  }
  // No cell straddles a cache line.
  const SparseAlias alias{.cells = round_up(chain.size(), 4U),
                          .bits = static_cast<int>(least_bits)};
  tables.resize(alias.cells + 4 * cell_count);
  uint32_t* words = tables.data() + alias.cells;
  std::vector<double> probabilities;
  for (uint32_t state = 0; state < chain.size(); ++state) {
    const std::span<const Transition> row = chain.row(state);
    probabilities.clear();
    for (const Transition& step : row) probabilities.push_back(step.probability);
    const std::vector<Cell> cells = cells_of(probabilities);
    const uint64_t copies = max((uint64_t{1} << least_bits) / cells.size(), uint64_t{1});
    for (uint64_t cell = 0; cell < copies * cells.size(); ++cell, words += 4) {
      const uint64_t own = cell / copies;
      const uint64_t split = (own << (64 - bits_for(row.size()))) + cells[own].own_mass;
      words[SparseAlias::kSplit] = high(split);
      words[SparseAlias::kSplitTrailing] = low(split);
      words[SparseAlias::kOwn] = row[min(own, row.size() - 1)].to;
      words[SparseAlias::kOther] = row[cells[own].other].to;
    }
  }
  return alias;
}

}  // namespace foata
