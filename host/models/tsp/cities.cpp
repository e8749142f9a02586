#include "host/models/tsp/cities.hpp"

#include <algorithm>
#include <cmath>

#include "host/driver/interruption.hpp"

namespace foata::tsp {

uint32_t Cities::distance(uint32_t one, uint32_t other) const {
  if (!matrix.empty()) return matrix[widen(one) * n + other];
  const double dx = points[one].x - points[other].x;
  const double dy = points[one].y - points[other].y;
  const double square = dx * dx + dy * dy;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): this is TSPLIB's rule
  if (rounding == Rounding::nearest) return static_cast<uint32_t>(std::sqrt(square) + 0.5);
  return static_cast<uint32_t>(
      std::ceil(std::sqrt(rounding == Rounding::up ? square : square / 10)));
}

uint64_t Cities::length_of(std::span<const uint32_t> tour) const {
  uint64_t length = distance(tour.back(), tour.front());
  for (std::size_t k = 1; k < tour.size(); ++k) length += distance(tour[k - 1], tour[k]);
  return length;
}

double Cities::diameter() const {
  if (!matrix.empty()) return std::ranges::max(matrix);
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  return std::ceil(std::hypot(right.x - left.x, top.y - bottom.y)) + 1;
}

uint32_t Cities::triangle_excess() const {
  if (is_closure) return 0;
  if (matrix.empty()) return rounding == Rounding::nearest;
  int excess = 0;
  for (uint64_t one = 0; one < n; ++one) {
    InterruptionScope::check();
    const uint32_t* from_one = &matrix[one * n];
    for (uint64_t via = 0; via < n; ++via) {
      const uint32_t* from_via = &matrix[via * n];
#pragma omp simd reduction(max : excess)
      for (uint64_t other = 0; other < one; ++other) {
        excess =
            std::max(excess, static_cast<int>(from_one[other] - from_one[via] - from_via[other]));
      }
    }
  }
  return static_cast<uint32_t>(excess);
}

Cities draw_cities(const Metric& metric, const Stream<Solo>& stream) {
  Cities cities{.n = metric.n, .unit = kGrid};
  auto draw = [&, words = Words<uint64_t>{}, index = 0U]() mutable {
    interruption_point(index);
    if (index % 4 == 0) words = stream.block(Purpose::leading_bits, index / 4);
    return low(words[index++ % 4]) >> kSpareBits;
  };
  const uint64_t n = metric.n;
  if (metric.origin == Metric::Origin::random_points) {
    cities.points.resize(n);
    for (Point& point : cities.points)
      point = {static_cast<double>(draw()), static_cast<double>(draw())};
    return cities;
  }
  cities.matrix.resize(n * n);
  for (uint64_t one = 0; one < n; ++one) {
    for (uint64_t other = one + 1; other < n; ++other) {
      cities.matrix[one * n + other] = cities.matrix[other * n + one] = 1 + draw();
    }
  }
  return cities;
}

}  // namespace foata::tsp
