#include "host/explore/summaries.hpp"

#include <algorithm>
#include <iterator>

namespace foata {

Box box_of(std::span<const double> values) {
  std::vector<double> sorted;
  std::ranges::copy_if(values, std::back_inserter(sorted),
                       [](double x) { return std::isfinite(x); });
  if (sorted.empty()) return {};
  std::ranges::sort(sorted);
  const auto quantile = [&](double level) {
    const double place = level * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<std::size_t>(place)],
                     sorted[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
  };
  const double low = quantile(0.25);
  const double high = quantile(0.75);
  const double reach = 1.5 * (high - low);
  return {sorted.front(),
          *std::ranges::lower_bound(sorted, low - reach),
          low,
          quantile(0.5),
          high,
          *(std::ranges::upper_bound(sorted, high + reach) - 1),
          sorted.back()};
}

Line fit_line(std::span<const double> x, std::span<const double> y) {
  Line line;
  long double mean_x = 0;
  long double mean_y = 0;
  long double xx = 0;
  long double xy = 0;
  long double yy = 0;
  for (std::size_t k = 0; k < x.size(); ++k) {
    if (!std::isfinite(x[k]) || !std::isfinite(y[k])) continue;
    const long double dx = x[k] - mean_x;
    const long double dy = y[k] - mean_y;
    mean_x += dx / ++line.points;
    mean_y += dy / line.points;
    xx += dx * (x[k] - mean_x);
    xy += dx * (y[k] - mean_y);
    yy += dy * (y[k] - mean_y);
  }
  if (xx == 0) return line;
  line.slope = static_cast<double>(xy / xx);
  line.intercept = static_cast<double>(mean_y - xy / xx * mean_x);
  if (yy > 0) line.correlation = static_cast<double>(xy / std::sqrt(xx * yy));
  if (line.points > 2)
    line.residual_deviation =
        static_cast<double>(std::sqrt(std::max(yy - xy * xy / xx, 0.0L) / (line.points - 2)));
  return line;
}

}  // namespace foata
