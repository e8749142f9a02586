// The exact law of any statistic of short permutations, by measuring every one of them.
#pragma once

#include <string_view>

#include "host/theory/law.hpp"

namespace foata {

inline constexpr std::uint64_t kLargestEnumeratedN = 10;

// P(sigma) is proportional to base^statistic(sigma). A base of 0 stands for the limit law.
struct Weight {
  std::string_view statistic;
  double base = 1;
};

// For n from 1 to kLargestEnumeratedN, and statistics that reference::measure knows.
// Empty if the values are too large to list.
std::optional<DiscreteLaw> enumerated_law(std::uint64_t n, const Weight& weight,
                                          std::string_view statistic, std::uint32_t predictor_bits);

}  // namespace foata
