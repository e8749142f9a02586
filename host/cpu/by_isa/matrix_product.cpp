// Compiled once for each instruction set, which FOATA_ISA names. Eigen cannot be: its functions
// would be left in these objects for the linker to mix up.
#include "host/cpu/matrix_product.hpp"

#include <array>
#include <cstring>

#include "foata/core/scalar_ops.hpp"

namespace foata::FOATA_ISA {
namespace {

#ifdef __AVX512F__
constexpr std::size_t kWidth = 8;
#elif defined(__AVX2__)
constexpr std::size_t kWidth = 4;
#else
constexpr std::size_t kWidth = 2;
#endif

using Doubles [[gnu::vector_size(kWidth * sizeof(double))]] = double;

// A tile of the sum fills half the registers, and a panel of `right` stays in the nearest cache.
constexpr std::size_t kTileRows = 4;
constexpr std::size_t kTileVectors = kWidth == 8 ? 4 : 2;
constexpr std::size_t kTileColumns = kTileVectors * kWidth;
constexpr std::size_t kPanelDepth = 96;

struct TileRow {
  Doubles parts[kTileVectors];
};

struct Panel {
  std::array<TileRow, kPanelDepth> rows;
  std::size_t first_row;
  std::size_t depth;
  std::size_t first_column;
  std::size_t columns;
};

// Whole rows, the usual case, move as vectors.
FOATA_INLINE void copy_entries(void* to, const void* from, std::size_t columns) {
  if (columns == kTileColumns) {
    std::memcpy(to, from, sizeof(TileRow));
  } else {
    std::memcpy(to, from, columns * sizeof(double));
  }
}

FOATA_INLINE void add_tile(const ProductOperands& operands, const Panel& panel, std::size_t row) {
  std::array<const double*, kTileRows> factors;
  std::array<TileRow, kTileRows> tile{};
  FOATA_UNROLL
  for (std::size_t r = 0; r < kTileRows; ++r) {
    factors[r] = operands.left + min(row + r, operands.rows - 1) * operands.depth + panel.first_row;
  }
  for (std::size_t k = 0; k < panel.depth; ++k) {
    FOATA_UNROLL
    for (std::size_t r = 0; r < kTileRows; ++r) {
      FOATA_UNROLL
      for (std::size_t v = 0; v < kTileVectors; ++v) {
        tile[r].parts[v] += factors[r][k] * panel.rows[k].parts[v];
      }
    }
  }
  FOATA_UNROLL
  for (std::size_t r = 0; r < kTileRows; ++r) {
    if (row + r >= operands.rows) break;
    double* sum = operands.sum + (row + r) * operands.columns + panel.first_column;
    TileRow entries{};
    copy_entries(&entries, sum, panel.columns);
    FOATA_UNROLL
    for (std::size_t v = 0; v < kTileVectors; ++v) entries.parts[v] += tile[r].parts[v];
    copy_entries(sum, &entries, panel.columns);
  }
}

}  // namespace

[[gnu::flatten]] void add_product(const ProductOperands& operands) {
  Panel panel;
  for (panel.first_row = 0; panel.first_row < operands.depth; panel.first_row += kPanelDepth) {
    panel.depth = min(kPanelDepth, operands.depth - panel.first_row);
    for (std::size_t column = 0; column < operands.columns; column += kTileColumns) {
      panel.first_column = column;
      panel.columns = min(kTileColumns, operands.columns - column);
      const double* corner = operands.right + panel.first_row * operands.columns + column;
      for (std::size_t k = 0; k < panel.depth; ++k) {
        panel.rows[k] = {};
        copy_entries(&panel.rows[k], corner + k * operands.columns, panel.columns);
      }
      for (std::size_t row = 0; row < operands.rows; row += kTileRows)
        add_tile(operands, panel, row);
    }
  }
}

}  // namespace foata::FOATA_ISA
