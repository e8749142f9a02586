#pragma once

#include "host/models/tsp/setup.hpp"
#include "host/plot/figure.hpp"

namespace foata::tsp {

// A sample's tour. Cities without coordinates stand on a circle, in the order of their numbers.
plot::Panel tour_panel(const Setup& setup, const Stream<Solo>& stream,
                       std::span<const uint32_t> object);

}  // namespace foata::tsp
