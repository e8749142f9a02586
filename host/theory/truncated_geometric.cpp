#include "host/theory/truncated_geometric.hpp"

#include <cmath>

namespace foata {
namespace {

// Below this rate x length the closed forms lose three digits, and the series are good to 1e-16.
constexpr Wide kSeriesBound = 0.1L;

// Beyond this exp(-x) is far below any double, and stopping spares slow subnormal arithmetic.
constexpr Wide kVanishingExponent = 2000;

Wide decay(Wide x) { return x > kVanishingExponent ? 0 : std::exp(-x); }

// The untruncated law of this rate, times `scale`.
Cumulants scaled_geometric(Wide rate, Wide scale) {
  const Wide mean = rate > kVanishingExponent ? 0 : 1 / std::expm1(rate);
  return {.mean = scale * mean, .variance = square(scale) * mean * (1 + mean)};
}

// The same less its poles, scale / rate and the square of that: Bernoulli-number series.
Cumulants scaled_geometric_without_poles(Wide rate, Wide scale) {
  const Wide s = square(rate);
  const Wide mean =
      -0.5L + rate * (1.0L / 12 - s * (1.0L / 720 - s * (1.0L / 30240 - s / 1209600)));
  const Wide variance =
      -1.0L / 12 + s * (1.0L / 240 - s * (1.0L / 6048 - s * (1.0L / 172800 - s / 5322240)));
  return {.mean = scale * mean, .variance = square(scale) * variance};
}

}  // namespace

Wide geometric_series(Wide rate, Wide length) {
  return rate == 0 ? length : std::expm1(-rate * length) / std::expm1(-rate);
}

Wide truncated_geometric_mass(Wide rate, Wide length, Wide from, Wide count) {
  if (rate == 0) return count / length;
  const Wide steepness = std::abs(rate);
  const Wide from_mode = rate > 0 ? from : length - from - count;
  return decay(steepness * from_mode) * std::expm1(-steepness * count) /
         std::expm1(-steepness * length);
}

// A geometric variable is this law plus `length` times an independent geometric one of rate
// rate x length, so the cumulants are a difference in which the poles at rate 0 cancel.
Cumulants truncated_geometric_cumulants(Wide rate, Wide length) {
  const Wide steepness = std::abs(rate);
  const auto geometric =
      steepness * length < kSeriesBound ? scaled_geometric_without_poles : scaled_geometric;
  const Cumulants whole = geometric(steepness, 1);
  const Cumulants laps = geometric(steepness * length, length);
  const Wide from_mode = whole.mean - laps.mean;
  return {.mean = rate >= 0 ? from_mode : length - 1 - from_mode,
          .variance = whole.variance - laps.variance};
}

}  // namespace foata
