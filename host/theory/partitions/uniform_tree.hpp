// The uniform law on the (2n - 3)!! rooted binary trees with n >= 2 labelled leaves, exactly.
#pragma once

#include <cstdint>

#include "host/theory/law.hpp"

namespace foata::uniform_tree {

// Branch points with two leaves.
Moments cherries(std::uint64_t n);
DiscreteLaw cherries_law(std::uint64_t n);

// The sum of the depths of the leaves.
Moments sackin(std::uint64_t n);

// The greatest depth of a leaf. O(n^2.5).
DiscreteLaw height_law(std::uint64_t n);

// The leaves on the smaller side of the top branch point.
DiscreteLaw smaller_side_law(std::uint64_t n);

// Three of the fifteen trees on four leaves are balanced.
inline constexpr double kBalancedShare = 0.2;

}  // namespace foata::uniform_tree
