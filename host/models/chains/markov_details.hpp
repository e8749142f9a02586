// What a result says of a finite chain beyond its statistics.
#pragma once

#include "host/models/result.hpp"
#include "host/theory/markov/markov_theory.hpp"

namespace foata {

// Such as "a, b, c", or "1, 2, 3, ..., 100".
std::string list_names(std::span<const std::string> names);
std::string list_states(const Chain& chain, std::span<const uint32_t> states);

// Passage times with no limit on the steps. A result without samples also gets the classes,
// stationary laws, absorption and mixing; a part past its limits becomes a note.
void add_markov_details(const markov::MarkovTheory& theory, bool has_target, double budget,
                        Result& result);

}  // namespace foata
