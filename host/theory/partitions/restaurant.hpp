// The Chinese restaurant process with n customers, exactly (Pitman, Combinatorial Stochastic
// Processes; Pitman and Winkel, Regenerative tree growth).
//
// A customer joins a table of size m with weight m - alpha. A new table has weight theta at the far
// left of the row, and alpha just right of each table.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/theory/law.hpp"

namespace foata {

struct RestaurantLaw {
  double alpha = 0;  // from 0, and below 1
  double theta = 0;  // above -alpha; at least 0 for whatever depends on the order

  Moments tables(std::uint64_t n) const;
  DiscreteLaw tables_law(std::uint64_t n) const;  // O(n^2)
  // A number of tables that is passed with a probability below 2^-128.
  std::uint64_t most_tables(std::uint64_t n) const;

  double mean_singletons(std::uint64_t n) const;
  // Entry j - 1 is the mean number of tables of size j.
  std::vector<double> mean_tables_by_size(std::uint64_t n) const;

  DiscreteLaw largest_law(std::uint64_t n) const;   // O(n^3)
  DiscreteLaw leftmost_law(std::uint64_t n) const;  // O(n^2)
  DiscreteLaw rightmost_law(std::uint64_t n) const;

  // Of the pairs of customers that share a table, for n >= 2. The mean is the same for all n.
  Moments pair_share(std::uint64_t n) const;
  // The sum over tables of pairs times (customers to the right - customers to the left), over the
  // triples of customers. The mean is the same for all n >= 3.
  double mean_skew() const;

  // That the sizes are these, from left to right.
  double probability(std::span<const std::uint32_t> sizes) const;
};

}  // namespace foata
