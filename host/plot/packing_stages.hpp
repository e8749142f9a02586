// A packing, drawn as it grows.
#pragma once

#include <span>

#include "host/plot/figure.hpp"

namespace foata::plot {

// The weights are in the order of packing, and the bins count from 1. A short list is drawn as
// stacks of items, and a long one as the gap of each bin.
std::vector<Panel> packing_stages(std::span<const double> weights, std::span<const double> bins,
                                  double capacity);

}  // namespace foata::plot
