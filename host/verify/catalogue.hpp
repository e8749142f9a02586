// The published claims, by topic.
#pragma once

#include "host/verify/claim.hpp"

namespace foata {

std::vector<Claim> permutation_claims();
std::vector<Claim> sequence_claims();
std::vector<Claim> markov_claims();
std::vector<Claim> list_claims();

struct Topic {
  std::string_view name;
  std::vector<Claim> (*claims)();
};

inline constexpr Topic kTopics[]{
    {"permutations", permutation_claims},
    {"sequences", sequence_claims},
    {"markov", markov_claims},
    {"lists", list_claims},
};

}  // namespace foata
