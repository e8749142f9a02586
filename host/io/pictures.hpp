// Histograms and grids drawn in block characters.
#pragma once

#include <span>
#include <string>

#include "host/theory/law.hpp"

namespace foata {

// One line of bars, from the first weight that is not 0 to the last.
std::string draw_bars(std::span<const double> weights);

// Position runs right and value runs up, from (0, 0) at the bottom left.
std::string draw_grid(const GridMass& grid);

}  // namespace foata
