#include "host/plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace foata::plot {
namespace {

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// The least of 1, 2, 5, 10, 20, ... times any power of ten that reaches `least`.
double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least) return factor * decade;
  }
  return 10 * decade;
}

}  // namespace

Scale::Scale(const Axis& axis, const std::vector<double>& values) : logarithmic_(axis.logarithmic) {
  constexpr double kPadding = 0.04;
  constexpr double kHuge = 1e300;  // leaves room to take differences
  double least = kHuge;
  double greatest = -kHuge;
  for (const double value : values) {
    const double warped = warp(value);
    if (!(std::abs(warped) <= kHuge)) continue;
    least = std::min(least, warped);
    greatest = std::max(greatest, warped);
  }
  if (least > greatest) least = greatest = 0;
  const double magnitude = std::max(std::abs(least), std::abs(greatest));
  double padding = kPadding * (greatest - least);
  if (padding <= 1e-14 * magnitude || !std::isnormal(padding / 100))
    padding = magnitude > 1 / kHuge && !logarithmic_ ? magnitude / 10 : 1;
  from_ = axis.from ? warp(*axis.from) : least - padding;
  to_ = axis.to ? warp(*axis.to) : greatest + padding;
  if (!std::isnormal((to_ - from_) / 100) || to_ < from_) {
    from_ = least - padding;
    to_ = greatest + padding;
  }

  if (!axis.categories.empty()) {
    constexpr std::size_t kMostNames = 24;
    const std::size_t count = axis.categories.size();
    from_ = axis.from.value_or(-0.5);
    to_ = axis.to.value_or(static_cast<double>(count) - 0.5);
    for (std::size_t k = 0; k < count; k += (count + kMostNames - 1) / kMostNames)
      add_tick(static_cast<double>(k), shortened(axis.categories[k], 40));
  } else if (!logarithmic_) {
    add_linear_ticks(from_, to_, axis.whole_numbers);
  } else if (to_ - from_ < 1) {
    add_linear_ticks(std::pow(10, from_), std::pow(10, to_), axis.whole_numbers);
  } else {
    add_decade_ticks();
  }
}

double Scale::warp(double value) const { return logarithmic_ ? std::log10(value) : value; }

void Scale::add_tick(double value, std::string text) {
  constexpr double kSlack = 1e-9;
  const double at = position(value);
  if (at >= -kSlack && at <= 1 + kSlack)
    ticks_.push_back({std::clamp(at, 0.0, 1.0), std::move(text)});
}

void Scale::add_linear_ticks(double from, double to, bool whole_numbers) {
  constexpr std::size_t kRoom = 44;  // in characters
  for (const int most : {7, 5}) {
    ticks_.clear();
    const double step = std::max(round_step((to - from) / most), whole_numbers ? 1.0 : 0.0);
    for (int k = 0; k <= most + 1; ++k) {
      const double value = (std::floor(from / step) + k) * step;
      add_tick(value, typeset(value, 14));
    }
    if (ticks_.size() * (widest_tick() + 2) <= kRoom) return;
  }
  // Very long numbers are written only at the ends.
  if (ticks_.size() * widest_tick() <= kRoom) return;
  for (std::size_t k = 1; k + 1 < ticks_.size(); ++k) ticks_[k].text.clear();
}

void Scale::add_decade_ticks() {
  const int stride = static_cast<int>(std::ceil((to_ - from_) / 8));
  for (int decade = static_cast<int>(std::floor(from_)); decade <= to_; ++decade) {
    const double power = std::pow(10, decade);
    if (decade % stride == 0) {
      const bool is_plain = from_ > -4 && to_ < 4;
      add_tick(power, is_plain ? typeset(power) : typeset(power, 0));
    }
    for (int factor = 2; factor < 10 && stride == 1; ++factor) {
      const bool is_named = to_ - from_ < 2 && (factor == 2 || factor == 5);
      add_tick(factor * power, is_named ? typeset(factor * power) : "");
    }
  }
}

std::size_t Scale::widest_tick() const {
  std::size_t widest = 0;
  for (const Tick& tick : ticks_) widest = std::max(widest, length_of(tick.text));
  return widest;
}

std::size_t length_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string shortened(std::string text, std::size_t length) {
  if (length_of(text) <= length) return text;
  std::size_t end = 0;
  for (std::size_t kept = 0; (kept += starts_character(text[end])) < length;) ++end;
  text.resize(end);
  return text + "…";
}

std::string typeset(double value, int digits) {
  constexpr std::array kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (value < 0) return "−" + typeset(-value, digits);
  if (value == 0 || !std::isfinite(value)) return fmt::format("{}", std::abs(value));
  const std::string scientific = fmt::format("{:.{}e}", value, std::max(digits - 1, 0));
  const std::size_t mark = scientific.find('e');
  const int exponent = std::stoi(scientific.substr(mark + 1));
  if (digits > 0 && exponent >= -4 && exponent < 6)
    return fmt::format("{:.{}g}", value, std::max(digits, exponent + 1));
  const double mantissa = std::stod(scientific.substr(0, mark));
  std::string text = mantissa == 1 ? "10" : fmt::format("{}×10", mantissa);
  for (const char digit : std::to_string(exponent))
    text += digit == '-' ? "⁻" : kRaised.at(static_cast<std::size_t>(digit - '0'));
  return text;
}

}  // namespace foata::plot
