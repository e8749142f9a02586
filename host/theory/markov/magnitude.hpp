// Non-negative numbers with the precision of a double and, in effect, no bound on the exponent.
//
// The stationary law of a biased walk on a million states spans 2^1000000, far beyond long double.
// A value is mantissa * 2^(256 level); steps so coarse make rescaling rare.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

namespace foata::markov {

class Magnitude {
 public:
  Magnitude() = default;

  // The value is finite and not negative.
  explicit Magnitude(double value) : Magnitude(value, 0) {}

  bool is_zero() const { return mantissa_ == 0; }

  // 0 or infinite outside the range of a double.
  double to_double() const {
    if (level_ == 0 || is_zero()) return mantissa_;
    if (level_ < -kLevelsOfDouble) return 0;
    return level_ > kLevelsOfDouble ? HUGE_VAL : std::ldexp(mantissa_, kLevelBits * level_);
  }

  friend Magnitude operator*(Magnitude a, Magnitude b) {
    return {a.mantissa_ * b.mantissa_, a.level_ + b.level_};
  }

  friend Magnitude operator/(Magnitude a, Magnitude b) {
    return {a.mantissa_ / b.mantissa_, a.level_ - b.level_};
  }

  friend Magnitude operator+(Magnitude a, Magnitude b) {
    if (a.level_ < b.level_) std::swap(a, b);
    return {a.mantissa_ + b.mantissa_at(a.level_), a.level_};
  }

  Magnitude& operator+=(Magnitude other) { return *this = *this + other; }

  // *this += a * b. Where the levels agree, as they mostly do, it has nothing to rescale.
  void add_product(Magnitude a, Magnitude b) {
    const double sum = mantissa_ + a.mantissa_ * b.mantissa_;
    if (a.level_ + b.level_ == level_ && sum < kLeastMantissa * kLevelRatio) {
      mantissa_ = sum;
    } else {
      *this += a * b;
    }
  }

  friend bool operator<(Magnitude a, Magnitude b) {
    return a.level_ == b.level_ ? a.mantissa_ < b.mantissa_ : a.level_ < b.level_;
  }

  // |a - b|.
  friend Magnitude gap(Magnitude a, Magnitude b) {
    if (a < b) std::swap(a, b);
    return {a.mantissa_ - b.mantissa_at(a.level_), a.level_};
  }

 private:
  static constexpr int kLevelBits = 256;
  static constexpr double kLevelRatio = 0x1p256;
  static constexpr double kLeastMantissa = 0x1p-128;
  static constexpr std::int32_t kLevelsOfDouble = 4;
  static constexpr std::int32_t kLevelOfZero = -(1 << 29);

  Magnitude(double mantissa, std::int32_t level) : mantissa_(mantissa), level_(level) {
    if (is_zero()) {
      level_ = kLevelOfZero;
      return;
    }
    for (; mantissa_ < kLeastMantissa; --level_) mantissa_ *= kLevelRatio;
    for (; mantissa_ >= kLeastMantissa * kLevelRatio; ++level_) mantissa_ /= kLevelRatio;
  }

  // In the units of a level no lower than this one. Two levels up, it is lost in rounding.
  double mantissa_at(std::int32_t level) const {
    if (level == level_) return mantissa_;
    return level == level_ + 1 ? mantissa_ / kLevelRatio : 0;
  }

  double mantissa_ = 0;
  std::int32_t level_ = kLevelOfZero;
};

}  // namespace foata::markov
