// Matrices that the tests of chains share.
#pragma once

#include <fmt/format.h>

#include <string>

namespace foata::test {

// From a, a quarter of the paths alternate between b and c for ever; the rest stay in d.
inline constexpr std::string_view kTwoFates =
    "from,to,probability\na,b,1/4\na,d,3/4\nb,c,1\nc,b,1\nd,d,1\n";

// An edge list of states round a ring, whose rows have one to five entries. It needs --normalize.
inline std::string sparse_edges(unsigned states) {
  std::string text = "from,to,weight\n";
  for (unsigned from = 0; from < states; ++from) {
    for (unsigned k = 0; k <= from % 5; ++k) {
      text += fmt::format("{},{},{}\n", from + 1, (from + 1 + 7 * k * k) % states + 1, 1 + k % 3);
    }
  }
  return text;
}

}  // namespace foata::test
