// Independent Poissonized blocks (birth_death.hpp), exactly at finite size.
#pragma once

#include "host/theory/partitions/birth_death.hpp"
#include "host/theory/partitions/block_theory.hpp"

namespace foata {

class PoissonizedBlocksTheory final : public ProcessTheory {
 public:
  PoissonizedBlocksTheory(WeightedBlocks start, double horizon, bool is_depoissonized);

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view /*statistic*/) const override { return Effort::quick; }
  Cdf cdf(std::string_view statistic) const override;
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  // Whether the laws of the blocks at so many times are known, and quickly.
  bool is_known_at(std::size_t times) const;
  Cdf passage_cdf(std::string_view statistic) const;
  std::optional<Moments> moments_at(std::string_view statistic, double u) const;
  // The probabilities that no block is alive, and that at most one is.
  std::array<double, 2> few_alive(double u) const;

  WeightedBlocks start_;
  double horizon_;
  bool is_depoissonized_;
  std::vector<std::pair<BirthDeathLaw, double>> alike_;  // and how many blocks there are of each
};

}  // namespace foata
