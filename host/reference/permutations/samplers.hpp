// The linear-time samplers, as their authors describe them. choices[i - 1] is u_i, from 0 to i - 1.
#pragma once

#include "host/reference/permutations/permutation.hpp"

namespace foata::reference {

using Choices = std::span<const std::uint32_t>;

Permutation restaurant(Choices choices);
Permutation word(Choices choices);
Permutation diagram(Choices choices);

}  // namespace foata::reference
