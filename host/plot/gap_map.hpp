// The gaps of a sweep of packings, as a heat map along its axis.
#pragma once

#include "host/plot/documents.hpp"

namespace foata::plot {

// One for each curve of the sweep whose points have a histogram of gaps.
std::vector<Panel> gap_maps(const Json& sweep);

}  // namespace foata::plot
