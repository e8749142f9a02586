// The squared Bessel process dY = dimension ds + 2 sqrt(Y) dB.
#pragma once

#include "host/theory/process_theory.hpp"

namespace foata {

struct BesqLaw {
  double dimension = 0;
  double start = 0;
  bool absorbs = false;  // at 0; only below dimension 2

  Moments value(double time) const;
  // Empty where the start or the dimension is too large for it to be quick.
  Cdf value_cdf(double time) const;

  // Of the first time at 0, which is start / (2 G) for a gamma variate G.
  double lifetime_cdf(double time) const;
  Moments lifetime() const;
};

// For `value`, `absorbed` and `lifetime`. Without a horizon, only the last is known.
class BesqTheory final : public ProcessTheory {
 public:
  BesqTheory(const BesqLaw& law, std::optional<double> horizon, double step)
      : law_(law), horizon_(horizon), step_(step) {}

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view /*statistic*/) const override { return Effort::quick; }
  Cdf cdf(std::string_view statistic) const override;
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  double absorbed_by(double time) const { return law_.absorbs ? law_.lifetime_cdf(time) : 0; }

  BesqLaw law_;
  std::optional<double> horizon_;
  double step_;
};

}  // namespace foata
