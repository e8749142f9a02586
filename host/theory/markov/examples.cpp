#include "host/theory/markov/examples.hpp"

#include <string>

#include "foata/core/error.hpp"

namespace foata::markov {

Chain example_chain(std::string_view name) {
  if (name == "cyclic") {
    return {.names = {"O", "A", "B", "C", "D", "E"},
            .row_starts = {0, 1, 3, 4, 5, 6, 7},
            .transitions = {{1, 1}, {2, 0.5}, {4, 0.5}, {3, 1}, {1, 1}, {5, 1}, {1, 1}}};
  }
  if (name == "mixing") {
    return {.names = {"A", "B", "C"},
            .row_starts = {0, 2, 3, 4},
            .transitions = {{0, 0.5}, {1, 0.5}, {2, 1}, {0, 1}}};
  }
  throw BadInput("example must be cyclic or mixing, not '" + std::string(name) + "'");
}

}  // namespace foata::markov
