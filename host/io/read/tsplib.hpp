// The TSPLIB 95 format (Reinelt, 1991), for symmetric instances and their tours.
#pragma once

#include "host/io/read/source.hpp"
#include "host/models/tsp/cities.hpp"

namespace foata::tsp {

// An instance whose distances, unless they follow from its points, are not yet integers.
struct RawCities {
  Cities cities;
  std::vector<double> distances;  // by pair_index
};

inline std::size_t pair_index(std::size_t one, std::size_t other) {
  return one > other ? one * (one - 1) / 2 + other : other * (other - 1) / 2 + one;
}

struct Word {
  std::string_view text;
  std::size_t line = 0;
};

bool is_tsplib(const Source& source);
RawCities read_tsplib_instance(const Source& source);
std::vector<Word> read_tsplib_tour(const Source& source);

// Refuses too few cities, or too many for the way their distances are kept.
void require_city_count(std::string_view file, std::size_t line, std::size_t n, bool needs_matrix);

}  // namespace foata::tsp
