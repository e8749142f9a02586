// The user's travelling-salesman instance, and a tour of it.
#pragma once

#include "host/models/tsp/cities.hpp"

namespace foata::tsp {

// TSPLIB or a weighted edge list, told apart by their content.
Cities read_cities(const std::string& path);

// A TSPLIB tour or a plain list of cities, turned to start at city 0.
std::vector<uint32_t> read_tour(const std::string& path, const Cities& cities);

}  // namespace foata::tsp
