#include "host/theory/grid.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "foata/core/error.hpp"

namespace foata {
namespace {

// The CDF at (x, 0), (x, 1), ..., (x, size), in units of one cell's side.
using CdfColumn = std::vector<double>;

GridMass grid_from_columns(std::uint32_t size,
                           const std::function<CdfColumn(std::uint32_t)>& column_at) {
  require_grid_size_at_most(size, kLargestGridSize);
  GridMass grid{size, {}};
  grid.mass.reserve(std::size_t{size} * size);
  CdfColumn left(size + 1);
  for (std::uint32_t x = 1; x <= size; ++x) {
    CdfColumn right = column_at(x);
    for (std::uint32_t y = 0; y < size; ++y) {
      grid.mass.push_back(std::max(0.0, (right[y + 1] - right[y]) - (left[y + 1] - left[y])));
    }
    left = std::move(right);
  }
  return grid;
}

// Grid line number `line` passes `fraction` of the way through entry number whole + 1.
struct Cut {
  std::uint64_t whole;
  double fraction;
};

Cut cut_at(std::uint32_t line, std::uint64_t n, std::uint32_t size) {
  const std::uint64_t spare = n % size * line;
  return {n / size * line + spare / size, static_cast<double>(spare % size) / size};
}

// The CDF at position i. Splitting by area makes it linear between whole values.
CdfColumn column_at_position(std::uint64_t i, std::uint64_t n, std::uint32_t size,
                             const CornerCounts& counts) {
  const auto inner_count = i > 0 && i < n ? counts(i) : nullptr;
  const auto count = [&](std::uint64_t j) {
    return inner_count && j > 0 && j < n ? inner_count(j) : static_cast<double>(std::min(i, j));
  };
  CdfColumn column(size + 1);
  for (std::uint32_t y = 1; y <= size; ++y) {
    const auto [j, fraction] = cut_at(y, n, size);
    const double below = count(j);
    const double within = fraction == 0 ? below : std::lerp(below, count(j + 1), fraction);
    column[y] = within / static_cast<double>(n);
  }
  return column;
}

}  // namespace

void require_grid_size_at_most(std::uint32_t size, std::uint32_t largest) {
  if (size >= 1 && size <= largest) return;
  throw BadInput("grid must be from 1 to " + std::to_string(largest) +
                 " for these exact masses, not " + std::to_string(size));
}

GridMass grid_from_cdf(std::uint32_t size, const std::function<double(double, double)>& cdf) {
  const auto side = static_cast<double>(size);
  return grid_from_columns(size, [&](std::uint32_t x) {
    CdfColumn column(size + 1);
    for (std::uint32_t y = 1; y <= size; ++y) column[y] = cdf(x / side, y / side);
    return column;
  });
}

GridMass grid_from_corner_counts(std::uint64_t n, std::uint32_t size, const CornerCounts& counts) {
  return grid_from_columns(size, [&](std::uint32_t x) {
    const Cut cut = cut_at(x, n, size);
    CdfColumn column = column_at_position(cut.whole, n, size, counts);
    if (cut.fraction == 0) return column;
    const CdfColumn next = column_at_position(cut.whole + 1, n, size, counts);
    for (std::uint32_t y = 1; y <= size; ++y) {
      column[y] = std::lerp(column[y], next[y], cut.fraction);
    }
    return column;
  });
}

}  // namespace foata
