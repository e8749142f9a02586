// What a model's other parameters say about how large a size must be for a limit to show.
#pragma once

#include "host/sweep/points.hpp"

namespace foata {

// A parameter as coefficient * size^exponent, for large sizes. One that tends to 1, such as
// q = 1 - 1/n, is measured by its distance from 1.
struct Scale {
  std::string parameter;
  double coefficient = 1;
  double exponent = 0;

  // Whether the coefficient may still matter at this size, and hide the limit behind it.
  bool rivals(double size) const;
  // Whether a correction n^-a or n^-|1 - a|, for the exponent a, could account for this ratio.
  bool could_explain(double ratio, double size) const;
};

// Of the real parameters, and of n unless it is the axis.
std::vector<Scale> scales_along(const std::string& axis, const Point& point);

}  // namespace foata
