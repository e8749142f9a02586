#include "host/verify/trend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include "host/theory/numerics.hpp"

namespace foata {
namespace {

using Points = std::span<const TrendPoint>;

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
constexpr double kExtrapolationError = 1e-7;  // what extrapolation makes of rounding errors

double log_size(const TrendPoint& point) { return std::log(point.size); }
double log_log_size(const TrendPoint& point) { return std::log(log_size(point)); }

// The limit of c + d exp(-a t) through the last three points; NaN unless their steps shrink.
double limit_of_decay(Points points, double (*time)(const TrendPoint&)) {
  const Points last = points.last(3);
  const Wide step = last[2].value - last[1].value;
  const Wide ratio = step / (last[1].value - last[0].value);
  const Wide before = time(last[1]) - time(last[0]);
  const Wide after = time(last[2]) - time(last[1]);
  const auto excess = [&](Wide a) {
    return -std::expm1(-a * after) / std::expm1(a * before) - ratio;
  };
  constexpr Wide kSlowest = 0.01;
  const Wide fastest = 50 / before;
  if (!(excess(kSlowest) > 0 && excess(fastest) < 0)) return kNoValue;
  const Wide a = find_root(kSlowest, fastest, excess);
  return static_cast<double>(last[2].value + step / std::expm1(a * after));
}

// The value at 0 of the polynomial in 1 / log n through the last degree + 1 points.
double limit_in_reciprocal_log(Points points, std::size_t degree) {
  const Points last = points.last(degree + 1);
  double limit = 0;
  for (const TrendPoint& point : last) {
    double weight = 1;
    for (const TrendPoint& other : last) {
      if (&other != &point) weight *= log_size(point) / (log_size(point) - log_size(other));
    }
    limit += weight * point.value;
  }
  return limit;
}

struct Extrapolation {
  double limit = kNoValue;
  double doubt = std::numeric_limits<double>::infinity();  // in log(limit)
};

// An error that decays slowly moves little from one point to the next, hence the factor.
Extrapolation steadiest_extrapolation(Points points) {
  constexpr double kDoubtPerMove = 20;
  std::vector<std::function<double(Points)>> methods{
      [](Points some) { return limit_of_decay(some, log_size); },
      [](Points some) { return limit_of_decay(some, log_log_size); },
      [](Points some) {
        std::vector<TrendPoint> reciprocals(some.begin(), some.end());
        for (TrendPoint& point : reciprocals) point.value = 1 / point.value;
        return 1 / limit_of_decay(reciprocals, log_size);
      }};
  for (std::size_t degree = 0; degree <= 3; ++degree) {
    methods.emplace_back([degree](Points some) { return limit_in_reciprocal_log(some, degree); });
  }
  Extrapolation best;
  for (const auto& method : methods) {
    const auto log_limit = [&](std::size_t dropped) {
      return std::log(method(points.first(points.size() - dropped)));
    };
    const double moves =
        std::abs(log_limit(0) - log_limit(1)) + std::abs(log_limit(1) - log_limit(2));
    const double doubt = kDoubtPerMove * moves + kExtrapolationError;
    if (doubt < best.doubt) best = {method(points), doubt};
  }
  return best;
}

// How far a ratio is from 1, alike for r and 1 / r.
double gap(double ratio) { return ratio >= 1 ? ratio - 1 : 1 - 1 / ratio; }

// Whether both of the last steps lead away from 1, beyond their margins, and end far from it.
bool is_leaving(Points points) {
  constexpr double kFar = 0.25;
  const Points last = points.last(3);
  const double side = last[2].value > 1 ? 1 : -1;
  const auto leaves = [&](const TrendPoint& from, const TrendPoint& to) {
    return side * (to.value - from.value) >
           from.margin + to.margin + kExtrapolationError * to.value;
  };
  return side * gap(last[2].value - side * last[2].margin) > kFar && leaves(last[0], last[1]) &&
         leaves(last[1], last[2]);
}

std::string describe_last(Points ratios) {
  return fmt::format("ratio {:.6g} at {:.3g}", ratios.back().value, ratios.back().size);
}

Finding leaving(Points ratios) {
  return {.verdict = Verdict::fail, .reason = describe_last(ratios) + ", moving away from 1"};
}

bool are_usable(Points ratios) {
  return std::ranges::all_of(ratios, [](const TrendPoint& point) {
    return std::isfinite(point.value) && point.value > point.margin;
  });
}

// Three points that end at the last, each at least `factor` times the size of the one before, so
// that a step stands out from the margins. Fewer if there are none such.
std::vector<TrendPoint> spaced_out(Points points, double factor) {
  std::vector<TrendPoint> spaced;
  for (auto point = points.rbegin(); point != points.rend() && spaced.size() < 3; ++point) {
    if (spaced.empty() || point->size * factor <= spaced.front().size) {
      spaced.insert(spaced.begin(), *point);
    }
  }
  return spaced;
}

// From three points, with their margins and half of the way extrapolated as the doubt.
Extrapolation extrapolate_power(std::vector<TrendPoint> points) {
  const TrendPoint last = points[2];
  const double step = std::abs(last.value - points[1].value);
  if (step <= last.margin + points[1].margin + kExtrapolationError) {
    return {last.value, step + 2 * last.margin + points[1].margin + kExtrapolationError};
  }
  const double limit = limit_of_decay(points, log_size);
  double doubt = std::abs(limit - last.value) / 2 + kExtrapolationError;
  for (TrendPoint& point : points) {
    point.value += point.margin;
    doubt += std::abs(limit_of_decay(points, log_size) - limit);
    point.value -= point.margin;
  }
  return {limit, doubt};
}

// The most that the gap can still change under a correction 1 / sqrt(log n). The earlier step
// counts too, since the last may lie across a turning point.
double remaining_drift(Points last) {
  const auto slope = [](const TrendPoint& from, const TrendPoint& to) {
    const double rise = gap(to.value + to.margin) - gap(from.value - from.margin);
    const double fall = gap(from.value + from.margin) - gap(to.value - to.margin);
    return std::max(rise, fall) / (log_log_size(to) - log_log_size(from));
  };
  return std::max(2 * slope(last[1], last[2]), slope(last[0], last[1])) + kExtrapolationError;
}

}  // namespace

Finding judge_exact_ratios(Points ratios) {
  constexpr std::size_t kPointsUsed = 6;
  constexpr double kDoubtsToFail = 3;
  if (ratios.size() < kPointsUsed || !are_usable(ratios.last(kPointsUsed))) {
    return judge_rough_ratios(ratios);
  }
  const Extrapolation best = steadiest_extrapolation(ratios.last(kPointsUsed));
  const double error = std::abs(std::log(best.limit));
  const double detectable = kDoubtsToFail * best.doubt;
  const std::string reason =
      fmt::format("exact {}, tending to {:.6g}", describe_last(ratios), best.limit);
  if (error > detectable && best.doubt <= kCoarsestPass) return {Verdict::fail, reason, detectable};
  if (error <= best.doubt && best.doubt <= kCoarsestPass)
    return {Verdict::pass, reason, detectable};
  if (is_leaving(ratios)) return leaving(ratios);
  return {.reason = fmt::format("exact {}, and not yet settled", describe_last(ratios))};
}

Finding judge_rough_ratios(Points ratios) {
  std::vector<TrendPoint> last = spaced_out(ratios, 9.9);
  const bool is_long = last.size() == 3;
  if (!is_long) last = spaced_out(ratios, 1.9);
  if (last.size() < 3) {
    return {.reason = "a trend needs three sizes with enough events, best a decade apart"};
  }
  if (!are_usable(last)) return {.reason = describe_last(last) + ", and not clearly positive"};
  if (is_long && is_leaving(last)) return leaving(last);

  const TrendPoint& end = last[2];
  const double least_gap = std::max(gap(end.value - end.margin), -gap(end.value + end.margin));
  const double drift = remaining_drift(last);
  const double detectable = drift + end.margin;
  if (is_long && least_gap > drift) {
    return {Verdict::fail, describe_last(last) + ", and too steady to reach 1", detectable};
  }
  const Extrapolation power = extrapolate_power(last);
  if (!(power.doubt <= kCoarsestPass)) {
    return {Verdict::inconclusive, describe_last(last) + ", and not yet settled", detectable};
  }
  const bool agrees = std::abs(power.limit - 1) <= power.doubt;
  return {agrees ? Verdict::pass : Verdict::inconclusive,
          fmt::format("{}, tending to {:.5g} ± {:.2g}{}", describe_last(last), power.limit,
                      power.doubt, agrees ? "" : " unless a slower term remains"),
          detectable};
}

Finding judge_vanishing(Points distances) {
  constexpr double kSlowestPass = -0.25;
  constexpr double kLevel = -0.02;
  constexpr double kZero = 1e-12;
  const Points last = distances.last(3);
  const std::array slopes{
      std::log(last[1].value / last[0].value) / (log_log_size(last[1]) - log_log_size(last[0])),
      std::log(last[2].value / last[1].value) / (log_log_size(last[2]) - log_log_size(last[1]))};
  // A distance that heads for a floor flattens on the way.
  const bool keeps_falling =
      slopes[0] < kSlowestPass && slopes[1] < kSlowestPass && slopes[1] < 0.9 * slopes[0];
  const Verdict verdict = last[2].value < kZero || keeps_falling     ? Verdict::pass
                          : slopes[0] > kLevel && slopes[1] > kLevel ? Verdict::fail
                                                                     : Verdict::inconclusive;
  return {verdict,
          fmt::format("exact distance {:.2g} at {:.3g}, {:.2g} at {:.3g}", distances.front().value,
                      distances.front().size, last[2].value, last[2].size),
          last[2].value};
}

}  // namespace foata
