// When and where the three masses around a branch point stop, by a linear solve at finite n.
#pragma once

#include "host/theory/partitions/block_theory.hpp"

namespace foata {

// The weights are -1/2, but for the root's side of a rooted tree, which is the third and has 1/2.
class ThreeMassesTheory final : public ProcessTheory {
 public:
  ThreeMassesTheory(WeightedBlocks start, std::uint64_t steps)
      : start_(std::move(start)), steps_(steps) {}

  std::optional<Moments> moments(std::string_view statistic) const override;
  std::optional<DiscreteLaw> law(std::string_view statistic) const override;
  Effort law_effort(std::string_view statistic) const override;
  std::vector<double> course(std::string_view statistic,
                             std::span<const double> times) const override;

 private:
  struct Exit {
    Moments steps;
    DiscreteLaw block;
  };
  const Exit& exit() const;

  WeightedBlocks start_;
  std::uint64_t steps_;
  mutable std::optional<Exit> exit_;
};

}  // namespace foata
