// Exact answers that take more than a few seconds are refused before any work.
#pragma once

#include <cstdint>
#include <string_view>

namespace foata {

// Throws BadInput unless 1 <= n <= largest, naming the answer refused and what to use instead.
void require_n_at_most(std::uint64_t n, std::uint64_t largest, std::string_view answer,
                       std::string_view alternative);

}  // namespace foata
