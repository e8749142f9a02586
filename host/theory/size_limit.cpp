#include "host/theory/size_limit.hpp"

#include <string>

#include "foata/core/error.hpp"

namespace foata {

void require_n_at_most(std::uint64_t n, std::uint64_t largest, std::string_view answer,
                       std::string_view alternative) {
  if (n >= 1 && n <= largest) return;
  throw BadInput("n must be from 1 to " + std::to_string(largest) + " for the exact " +
                 std::string(answer) + ", not " + std::to_string(n) + "; beyond that, use " +
                 std::string(alternative));
}

}  // namespace foata
