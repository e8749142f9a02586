// A travelling-salesman instance on the host. Distances are integers, and cities count from 0.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "foata/models/tsp/distances.hpp"

namespace foata::tsp {

inline constexpr uint32_t kFewestCities = 3;
inline constexpr uint32_t kMostCities = 100'000;
// Where distances do not follow from coordinates.
inline constexpr uint32_t kMostCitiesInMatrix = 10'000;

struct Point {
  double x = 0;
  double y = 0;
};

struct Cities {
  uint32_t n = 0;
  std::vector<uint32_t> matrix;  // n by n; empty if distances follow from the points
  std::vector<Point> points;     // beside a matrix, they are only for drawing and may be missing
  Rounding rounding = Rounding::nearest;
  double unit = 1;                 // the distance that is reported as 1
  std::vector<std::string> names;  // empty if the cities are numbered from 1
  bool is_closure = false;         // distances are those of shortest paths
  std::vector<std::string> notes;  // what a reader of the results must know

  uint32_t distance(uint32_t one, uint32_t other) const;
  uint64_t length_of(std::span<const uint32_t> tour) const;
  // In the units of a reported distance, where it follows from the points.
  Point place_of(uint32_t city) const {
    const double scale = matrix.empty() ? unit : 1;
    return {points[city].x / scale, points[city].y / scale};
  }
  // No distance is longer.
  double diameter() const;
  // A bound on d(i, k) - d(i, j) - d(j, k), and at least 0. Cubic for most matrices.
  uint32_t triangle_excess() const;
};

// The instance that the samplers draw from this stream.
Cities draw_cities(const Metric& metric, const Stream<Solo>& stream);

}  // namespace foata::tsp
