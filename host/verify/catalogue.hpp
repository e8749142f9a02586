// The published claims, by topic.
#pragma once

#include "host/verify/claim.hpp"

namespace foata {

std::vector<Claim> permutation_claims();
std::vector<Claim> sequence_claims();

struct Topic {
  std::string_view name;
  std::vector<Claim> (*claims)();
};

inline constexpr Topic kTopics[]{
    {"permutations", permutation_claims},
    {"sequences", sequence_claims},
};

}  // namespace foata
