// The published claims, by topic.
#pragma once

#include "host/verify/claim.hpp"

namespace foata {

// The sources that several topics cite.
inline constexpr const char* kPal =
    "Pal, Markov chains on partitions and their diffusion analogs (2016)";
inline constexpr const char* kPitman = "Pitman, Combinatorial Stochastic Processes (2006)";
inline constexpr const char* kMcGeoch =
    "McGeoch, Experimental Analysis of Algorithms: What to Measure";
inline constexpr const char* kCorrection = "a correction to McGeoch's talk";
inline constexpr const char* kDerived = "derived for this program";

std::vector<Claim> permutation_claims();
std::vector<Claim> sequence_claims();
std::vector<Claim> markov_claims();
std::vector<Claim> list_claims();
std::vector<Claim> static_claims();
std::vector<Claim> block_claims();
std::vector<Claim> diffusion_claims();
std::vector<Claim> tree_claims();
std::vector<Claim> packing_claims();
std::vector<Claim> tsp_claims();
std::vector<Claim> variance_claims();

// Several lists may share a name.
struct Topic {
  std::string_view name;
  std::vector<Claim> (*claims)();
};

inline constexpr Topic kTopics[]{
    {"permutations", permutation_claims},
    {"sequences", sequence_claims},
    {"markov", markov_claims},
    {"lists", list_claims},
    {"partitions", static_claims},
    {"partitions", block_claims},
    {"partitions", diffusion_claims},
    {"partitions", tree_claims},
    {"experiments", packing_claims},
    {"experiments", tsp_claims},
    {"experiments", variance_claims},
};

std::vector<std::string_view> topic_names();

}  // namespace foata
