// Statistics of a whole permutation, each by its definition.
#pragma once

#include <string_view>

#include "host/reference/permutations/permutation.hpp"

namespace foata::reference {

// The integer that the named statistic reports.
std::uint64_t measure(std::string_view statistic, PermutationView sigma,
                      std::uint32_t predictor_bits = 1);

}  // namespace foata::reference
