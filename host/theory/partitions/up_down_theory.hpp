// The up-down chain on blocks whose weights are at least 0, exactly at finite n.
//
// With A the sum of the weights, let c be 1 / (n (n - 1 + A)) if the down-move comes first, and
// 1 / ((n + 1) (n + A)) otherwise. The eigenvalues are 1 - c j (j - 1 + A), and a moment of order j
// of a block's size needs only the first j of them. One block against the rest is a chain too.
#pragma once

#include "host/theory/numerics.hpp"
#include "host/theory/partitions/block_theory.hpp"

namespace foata {

class UpDownTheory final : public ProcessTheory {
 public:
  UpDownTheory(WeightedBlocks start, bool is_up_first, std::uint64_t steps);

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view statistic) const override;
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  // The means of a block's size s, and of s (n - s).
  struct SizeMoments {
    Wide size;
    Wide pairs;
  };
  SizeMoments size_moments(std::uint32_t block, double steps) const;
  double heterozygosity(double steps) const;
  std::optional<double> mean_first_loss() const;
  double mean_fixation() const;
  // The mean steps in which a neutral block ends at n, counting 0 if it does not.
  Wide steps_to_win(std::uint32_t size) const;

  // At each of the times, the sum over the blocks of the probability of that size; empty if slow.
  std::vector<double> blocks_of_size(std::uint32_t size, std::span<const double> times) const;
  void advance(std::vector<double>& law, double weight, std::uint64_t steps) const;

  WeightedBlocks start_;
  bool is_up_first_;
  std::uint64_t steps_;
  std::uint32_t n_;
  Wide total_weight_;
  Wide rate_;  // c
};

}  // namespace foata
