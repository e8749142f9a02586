// The Poisson-Dirichlet law, exactly (Pitman and Yor, The two-parameter Poisson-Dirichlet
// distribution derived from a stable subordinator).
#pragma once

#include "host/theory/partitions/restaurant.hpp"
#include "host/theory/theory.hpp"

namespace foata {

class PoissonDirichletTheory final : public Theory {
 public:
  explicit PoissonDirichletTheory(const RestaurantLaw& law) : law_(law) {}

  std::optional<Moments> moments(std::string_view statistic) const override;
  Cdf cdf(std::string_view statistic) const override;

 private:
  RestaurantLaw law_;
};

}  // namespace foata
