// The Dirichlet law, exactly. Shares are independent of the sum of the gamma variates, so a moment
// of ranked shares is that of the ranked variates over that of their sum.
#pragma once

#include "host/theory/partitions/parts.hpp"
#include "host/theory/theory.hpp"

namespace foata {

// The mean and variance of the sum of the squared shares.
struct SquareSum {
  Wide mean = 0;
  Wide variance = 0;
};

SquareSum dirichlet_square_sum(const Parts& parts);

class DirichletTheory final : public Theory {
 public:
  DirichletTheory(Parts parts, uint32_t chosen) : parts_(std::move(parts)), chosen_(chosen) {}

  const Parts& parts() const { return parts_; }
  uint32_t chosen() const { return chosen_; }

  std::optional<Moments> moments(std::string_view statistic) const override;
  Cdf cdf(std::string_view statistic) const override;

 private:
  Parts parts_;
  uint32_t chosen_;
};

}  // namespace foata
