// A finite Markov chain, as a sparse matrix with named states.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace foata {

struct Transition {
  std::uint32_t to = 0;
  double probability = 0;
};

// Each row holds its positive entries only, by increasing `to`, and sums to 1 up to rounding.
struct Chain {
  std::vector<std::string> names;
  std::vector<std::size_t> row_starts;  // one more than there are states
  std::vector<Transition> transitions;

  std::uint32_t size() const { return static_cast<std::uint32_t>(names.size()); }

  std::span<const Transition> row(std::uint32_t state) const {
    return std::span(transitions)
        .subspan(row_starts[state], row_starts[state + 1] - row_starts[state]);
  }
};

}  // namespace foata
