// A tally's cells as they are stored and sent: in decimal, apart by spaces, with 0*N for N zeros.
#pragma once

#include <string>
#include <string_view>

#include "host/tally/tally.hpp"

namespace foata {

std::string cell_text(std::span<const Uint128> cells);

// These throw BadInput if a text is malformed, or has another number of cells than it should.

void add_cell_text(const TallyLayout& layout, std::string_view text, Tally& tally);

// The first `maximum_cells` merge as maxima, and the rest as sums.
std::string merge_cell_texts(std::string_view one, std::string_view other, uint64_t maximum_cells);

}  // namespace foata
