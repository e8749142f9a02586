// Pictures of one tree or restaurant, from the words that host/io/partition_text.hpp describes.
#pragma once

#include <cstdint>
#include <span>

#include "host/plot/figure.hpp"

namespace foata::plot {

// The root is on the left.
Panel tree_panel(std::span<const std::uint32_t> parents);

// A bar for each table.
Panel sizes_panel(std::span<const std::uint32_t> sizes);

// A band for each table, with the leftmost at the bottom. There is a numbered row for each time.
Panel bands_panel(std::span<const std::uint32_t> rows, std::span<const double> times,
                  const std::string& time_axis, bool as_shares);

}  // namespace foata::plot
