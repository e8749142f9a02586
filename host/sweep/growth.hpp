// How a mean grows along a sweep. Intervals cover the sampling error only; how far an answer moves
// with the number of correction terms shows the rest.
#pragma once

#include <optional>
#include <vector>

namespace foata {

inline constexpr int kMostCorrectionTerms = 3;

// The size, the mean and its error are positive, and the points independent.
struct GrowthPoint {
  double size = 0;
  double mean = 0;
  double standard_error = 0;
  double samples = 0;
  double correction = 0;  // the small quantity whose powers are the correction terms
  std::optional<double> exact;
  std::optional<double> limit;
};

struct Interval {
  double value = 0;
  double margin = 0;  // half its width
};

// Of log mean against log size.
struct Slope {
  double from = 0;
  double to = 0;
  Interval sampled;
  std::optional<double> exact;
};

// A weighted fit with `terms` powers of the correction. If it suits the data, its chi-square is
// near its degrees of freedom.
struct Extrapolated {
  int terms = 0;
  Interval answer;
  double chi_square = 0;
  int degrees_of_freedom = 0;
};

struct Growth {
  // Unweighted, so that it is a property of the true means whether or not they follow a power.
  Slope overall;
  std::vector<Slope> successive;
  std::vector<Extrapolated> exponents;  // b in log mean = a + b log size + corrections
  std::vector<Extrapolated> ratios;     // c in mean / limit = c + corrections
};

// For two or more points of increasing size.
Growth fit_growth(const std::vector<GrowthPoint>& points);

}  // namespace foata
