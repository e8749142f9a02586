#include "host/io/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace foata {

std::string draw_bars(std::span<const double> weights) {
  constexpr std::size_t kMostBars = 32;
  constexpr std::array kBars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  while (!weights.empty() && weights.front() == 0) weights = weights.subspan(1);
  while (!weights.empty() && weights.back() == 0) weights = weights.first(weights.size() - 1);
  // Every bar takes as many weights, or the picture would ripple.
  const std::size_t group = (weights.size() + kMostBars - 1) / kMostBars;
  std::vector<double> bars;
  for (std::size_t first = 0; first < weights.size(); first += group) {
    const auto part = weights.subspan(first, std::min(group, weights.size() - first));
    bars.push_back(std::accumulate(part.begin(), part.end(), 0.0));
  }
  std::string text;
  for (const double bar : bars) {
    text += kBars.at(static_cast<std::size_t>(std::ceil(8 * (bar / std::ranges::max(bars)))));
  }
  return text;
}

std::string draw_grid(const GridMass& grid) {
  constexpr std::array kShades{" ", "·", "░", "▒", "▓", "█"};
  constexpr std::array kDensities{0.05, 0.4, 0.9, 2.0, 5.0};  // where each next shade starts
  const std::uint32_t rows = grid.size <= 24       ? 24 / grid.size * grid.size
                             : grid.size % 32 == 0 ? 32
                                                   : 24;
  const std::uint32_t columns = 2 * rows;  // a character is twice as tall as wide

  // The cells that meet character `index` of `count` along one axis.
  const auto cells_under = [&](std::uint32_t index, std::uint32_t count) {
    return std::pair(index * grid.size / count, ((index + 1) * grid.size + count - 1) / count);
  };
  std::string text = fmt::format("value ┌{:─<{}}┐\n", "", columns);
  for (std::uint32_t row = rows; row-- > 0;) {
    text += row + 1 == rows ? "    1 │" : row == 0 ? "    0 │" : "      │";
    const auto [bottom, top] = cells_under(row, rows);
    for (std::uint32_t column = 0; column < columns; ++column) {
      const auto [left, right] = cells_under(column, columns);
      double mass = 0;
      for (std::uint32_t x = left; x < right; ++x) {
        for (std::uint32_t y = bottom; y < top; ++y) mass += grid.mass[x * grid.size + y];
      }
      const double density = mass * grid.size * grid.size / ((right - left) * (top - bottom));
      text += kShades.at(static_cast<std::size_t>(std::ranges::upper_bound(kDensities, density) -
                                                  kDensities.begin()));
    }
    text += "│\n";
  }
  text += fmt::format("      └{:─<{}}┘\n       0{:^{}}1\n      density from", "", columns,
                      "position", columns - 2);
  for (std::size_t k = 0; k < kDensities.size(); ++k)
    text += fmt::format("  {} {}", kShades.at(k + 1), kDensities.at(k));
  return text + '\n';
}

}  // namespace foata
