// The passes that give the tours and statistics of `tsp`.
#pragma once

#include "host/models/plan.hpp"
#include "host/models/tsp/christofides.hpp"
#include "host/models/tsp/setup.hpp"

namespace foata::tsp {

// What the host works out from a spanning tree.
inline constexpr std::array<std::string_view, 3> kMatchingStatistics{"matching", "matching_bound",
                                                                     "christofides_bound"};
std::array<uint64_t, 3> matching_values(const Christofides& christofides, uint32_t triangle_excess);

bool wants_matching_bound(const Demand& demand);

// Replaces a tour, of cities from 1, by their coordinates.
void write_coordinates(const Cities& cities, std::span<uint32_t> object);

// The setup must outlive the plan. The excess matters only if wants_matching_bound().
Plan plan_tours(const Setup& setup, const Demand& demand, uint32_t triangle_excess);

}  // namespace foata::tsp
