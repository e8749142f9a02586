// The Wright-Fisher diffusion on the simplex. Times are chain times tau, half the standard time:
// the generator is the sum of x_i (1{i = j} - x_j) d_i d_j and of (a_i - A x_i) d_i.
#pragma once

#include <cstdint>

#include "host/theory/process_theory.hpp"

namespace foata {

// These hold unless a weight is negative.
struct WrightFisherLaw {
  std::vector<double> shares;  // at the start; they sum to 1
  std::vector<double> weights;

  double total_weight() const;
  bool is_neutral() const;
  bool can_exit() const;  // a weight is negative

  double mean_heterozygosity(double tau) const;
  Moments first_share(double tau) const;
  // Empty at short times, where it is not quick.
  Cdf first_share_cdf(double tau) const;

  // If it is neutral: the probability that this block, or any, holds everything by then.
  double fixed(std::size_t block, double tau) const;
  double fixed(double tau) const;
};

// Of a neutral diffusion from these shares.
double mean_fixation_time(std::span<const double> shares);

// For `heterozygosity` and `first_share`; for `fixation_time`, in whole steps, and `survivor`; and
// for `exit_time` and `exit_block`, if the horizon is far enough to cut off nothing.
class WrightFisherTheory final : public ProcessTheory {
 public:
  struct Grid {
    std::uint64_t steps = 0;
    double tau = 0;   // of one step
    double unit = 0;  // the same on the clock that times are reported on
  };

  WrightFisherTheory(WrightFisherLaw law, const Grid& grid) : law_(std::move(law)), grid_(grid) {}

  const WrightFisherLaw& diffusion() const { return law_; }

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view /*statistic*/) const override { return Effort::quick; }
  Cdf cdf(std::string_view statistic) const override;
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  double horizon() const { return static_cast<double>(grid_.steps) * grid_.tau; }
  bool surely_exits() const;
  std::optional<DiscreteLaw> fixation_law() const;

  WrightFisherLaw law_;
  Grid grid_;
};

}  // namespace foata
