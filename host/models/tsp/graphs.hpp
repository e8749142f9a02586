// The graph algorithms that come from LEMON. Its source is C++17, so this header must be too.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace foata::tsp {

using Edge = std::pair<std::uint32_t, std::uint32_t>;
using Weight = std::function<std::uint32_t(std::uint32_t, std::uint32_t)>;

// A perfect matching of least weight on the nodes below n, which is even.
std::vector<Edge> minimum_matching(std::uint32_t n, const Weight& weight);

// The cities below n as an Euler circuit from city 0 first meets them. All degrees are even.
std::vector<std::uint32_t> shortcut_circuit(std::uint32_t n, const std::vector<Edge>& edges);

// Calls `visit` with each city and its distance to every city, or -1 where there is no path.
void for_each_shortest_paths(
    std::uint32_t n, const std::vector<Edge>& edges, const std::vector<double>& weights,
    const std::function<void(std::uint32_t, const std::vector<double>&)>& visit);

}  // namespace foata::tsp
