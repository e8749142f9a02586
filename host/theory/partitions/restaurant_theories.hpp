// What is known about each statistic of the restaurant and of its chains.
#pragma once

#include "host/theory/partitions/restaurant.hpp"
#include "host/theory/partitions/tabled_theory.hpp"

namespace foata {

struct FirstRow {
  std::uint32_t customers = 0;
  std::vector<std::uint32_t> sizes;  // from left to right; empty for the stationary law
};

TabledTheory crp_theory(const RestaurantLaw& law, std::uint64_t n);
TabledTheory reseating_theory(const RestaurantLaw& law, const FirstRow& start, std::uint64_t steps);
TabledTheory poissonized_crp_theory(const RestaurantLaw& law, const FirstRow& start, double time);

// On the clock tau, until so few customers are left.
inline constexpr std::uint32_t kLastCustomers = 2;
TabledTheory depoissonized_crp_theory(const RestaurantLaw& law, const FirstRow& start, double time);

}  // namespace foata
