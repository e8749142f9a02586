// Descriptions of values held in memory. All of them pass over what is not finite.
#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace foata {

// Tukey's: the whiskers reach the farthest values within 1.5 box lengths of the box.
struct Box {
  double least = NAN;
  double low_whisker = NAN;
  double low_quartile = NAN;
  double median = NAN;
  double high_quartile = NAN;
  double high_whisker = NAN;
  double greatest = NAN;
};

Box box_of(std::span<const double> values);

// By least squares. What the points leave undefined is NaN.
struct Line {
  double intercept = NAN;
  double slope = NAN;
  double correlation = NAN;
  double residual_deviation = NAN;
  std::size_t points = 0;

  double at(double x) const { return intercept + slope * x; }
};

Line fit_line(std::span<const double> x, std::span<const double> y);

}  // namespace foata
