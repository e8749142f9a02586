// The two chains of Stout, "Markov Chains for Self-Organizing Systems".
//
//   cyclic  O -> A -> B or D, B -> C -> A, D -> E -> A. One stationary law, which does not attract:
//           the period is 3.
//   mixing  A -> A or B, B -> C -> A. Tends to (1/2, 1/4, 1/4) from every start.
#pragma once

#include <array>
#include <string_view>

#include "host/theory/markov/chain.hpp"

namespace foata::markov {

inline constexpr std::array<std::string_view, 2> kExampleNames = {"cyclic", "mixing"};

// Throws BadInput for any other name.
Chain example_chain(std::string_view name);

}  // namespace foata::markov
