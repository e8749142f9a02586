// The picture of a sample that is a list of numbers, or a path of such lists.
#pragma once

#include "host/models/model.hpp"
#include "host/plot/figure.hpp"

namespace foata::plot {

// NaN in a state that the trajectory did not reach.
double entry_of(const ObjectFormat& format, std::span<const uint32_t> words, uint64_t k);

// A line in time for each entry of a path's states; otherwise a bar for each entry.
Panel state_panel(const ObjectFormat& format, std::span<const uint32_t> words);

}  // namespace foata::plot
