// Foata's fundamental bijection, on permutations in one-line form with values from 1.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace foata {

// Writes each cycle from its maximum, and the cycles by increasing maximum. Cycles become records,
// so an Ewens permutation becomes a record-biased one: 243196875 gives 341268795. Both functions
// throw BadInput unless given a permutation.
std::vector<std::uint32_t> foata_map(std::span<const std::uint32_t> sigma);

// Starts a cycle at each record.
std::vector<std::uint32_t> inverse_foata_map(std::span<const std::uint32_t> sigma);

}  // namespace foata
