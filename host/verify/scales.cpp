#include "host/verify/scales.hpp"

#include <algorithm>
#include <cmath>

namespace foata {
namespace {

// Far enough for n + 5 to look like n, and near enough for 1 - 1/n to keep its digits.
constexpr double kNearPoint = 1e7;
constexpr double kFarPoint = 1e8;
constexpr double kExponentError = 1e-4;

Scale fit_power(const std::string& parameter, double near, double far) {
  if (std::abs(1 - far) < std::min(0.5, (1 - kExponentError) * std::abs(1 - near))) {
    near = 1 - near;
    far = 1 - far;
  }
  double exponent =
      near == far ? 0 : std::log(std::abs(far / near)) / std::log(kFarPoint / kNearPoint);
  if (std::abs(exponent - std::round(exponent)) < kExponentError) exponent = std::round(exponent);
  return {parameter, std::abs(far) / std::pow(kFarPoint, exponent), exponent};
}

}  // namespace

bool Scale::rivals(double size) const {
  if (coefficient == 0 || coefficient == 1) return false;
  const double nearness_to_one = exponent == 0 ? 1 / std::abs(1 - coefficient) : 0;
  const double scale = std::max({coefficient, 1 / coefficient, nearness_to_one});
  return size < 100 * scale * scale;
}

// While the correction is large it is far from linear, so its steps so far do not bound the rest.
bool Scale::could_explain(double ratio, double size) const {
  constexpr double kLargestFactor = 10;
  const double decay = std::min(std::abs(exponent), std::abs(1 - std::abs(exponent)));
  return decay > 0 && std::abs(std::log(ratio)) < kLargestFactor * std::pow(size, -decay);
}

std::vector<Scale> scales_along(const std::string& axis, const Point& point) {
  std::vector<Scale> scales;
  for (const Parameters::Entry& entry : point.parameters.entries()) {
    const std::string& name = entry.first;
    if (name == axis || !(std::holds_alternative<double>(entry.second) || name == "n")) continue;
    const auto typed = point.texts.find(name);
    const std::string formula = typed == point.texts.end() ? to_text(entry.second) : typed->second;
    const auto value_at = [&](double size) {
      Variables variables = point.parameters.numbers();
      variables[axis] = size;
      return evaluate(formula, variables).value_or(NAN);
    };
    const Scale scale = fit_power(name, value_at(kNearPoint), value_at(kFarPoint));
    if (std::isfinite(scale.exponent) && std::isfinite(scale.coefficient)) scales.push_back(scale);
  }
  return scales;
}

}  // namespace foata
