#include "host/theory/partitions/peaked_integral.hpp"

#include <cmath>

#include "host/theory/cumulants.hpp"

namespace foata {

Wide peaked_integral(Wide highest_peak, const WideFunction& log_integrand) {
  constexpr Wide kFirstWidth = 0.002;
  constexpr Wide kFarthest = 11'000;  // its exponential is still finite
  const auto height = [&](Wide t) { return log_integrand(std::exp(t)); };

  Wide left = -700;
  Wide right = std::log(highest_peak);
  while (right - left > kFirstWidth / 4) {
    const Wide third = (right - left) / 3;
    if (height(left + third) < height(right - third)) {
      left += third;
    } else {
      right -= third;
    }
  }

  // Panels widen away from the peak, where the integrand has its sharpest features.
  Wide integral = 0;
  for (Wide width : {kFirstWidth, -kFirstWidth}) {
    for (Wide from = left; std::abs(from + width) < kFarthest; from += width, width *= 1.4L) {
      const auto stretched = [&](Wide s) { return std::exp(height(from + (s - 1) * width)); };
      const Wide panel = std::abs(width) * smooth_integral(1, 2, stretched);
      integral += panel;
      if (panel <= 1e-14L * integral) break;
    }
  }
  return integral;
}

Moments moments_from_integrals(Wide mean, Wide mean_square) {
  const Wide variance = mean_square - square(mean);
  if (variance < 1e-7L * mean_square) return {static_cast<double>(mean)};
  return rounded_moments(mean, variance);
}

}  // namespace foata
