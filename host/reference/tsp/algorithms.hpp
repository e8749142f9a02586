// The travelling salesman's algorithms as the textbook has them. Tours start at city 0.
#pragma once

#include "host/models/tsp/cities.hpp"

namespace foata::tsp::reference {

using Tour = std::vector<uint32_t>;

Tour tour_in_order(uint32_t n);
Tour random_tour(uint32_t n, const Stream<Solo>& stream);
Tour nearest_neighbour_tour(const Cities& cities);
Tour shortest_tour(const Cities& cities);

// Returns the number of moves.
uint32_t improve(const Cities& cities, Tour& tour, bool takes_or_moves, uint32_t most_moves = ~0U);

// Each city's parent in a minimum spanning tree whose root is city 0.
std::vector<uint32_t> spanning_tree(const Cities& cities);

// In units of 2^-scale_bits.
uint64_t ascent_bound(const Cities& cities, uint64_t tour_length, int scale_bits);

uint64_t sum_of_edges(const Cities& cities);
uint64_t sum_of_shortest_edges(const Cities& cities);

}  // namespace foata::tsp::reference
