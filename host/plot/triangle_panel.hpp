// The picture of a path of three masses.
#pragma once

#include "host/plot/state_panel.hpp"

namespace foata::plot {

// The shares of the three entries of each state, as a point of an equilateral triangle. A single
// state gets its state_panel.
Panel triangle_panel(const ObjectFormat& format, std::span<const uint32_t> words);

}  // namespace foata::plot
