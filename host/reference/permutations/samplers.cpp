#include "host/reference/permutations/samplers.hpp"

#include <numeric>

#include "host/driver/interruption.hpp"

namespace foata::reference {

Permutation restaurant(Choices choices) {
  Permutation next(choices.size());
  for (std::uint32_t i = 1; i <= choices.size(); ++i) {
    interruption_point(i);
    if (const std::uint32_t neighbour = choices[i - 1]; neighbour == 0) {
      next[i - 1] = i;
    } else {
      next[i - 1] = next[neighbour - 1];
      next[neighbour - 1] = i;
    }
  }
  return next;
}

Permutation word(Choices choices) {
  const std::size_t n = choices.size();
  Permutation sigma(n);
  std::vector<std::uint32_t> empty(n);  // the leftmost empty cell, then the others
  std::iota(empty.begin(), empty.end(), 0);
  std::vector<std::uint32_t> place_of = empty;
  for (std::uint32_t value = 1; value <= n; ++value) {
    interruption_point(value);
    std::uint32_t place = choices[n - value];
    sigma[empty[place]] = value;
    if (place == 0 && value < n) {
      while (sigma[empty[0]] != 0) ++empty[0];
      place = place_of[empty[0]];
    }
    empty[place] = empty.back();
    place_of[empty.back()] = place;
    empty.pop_back();
  }
  return sigma;
}

Permutation diagram(Choices choices) {
  const auto n = static_cast<std::uint32_t>(choices.size());
  std::vector<std::uint32_t> below(n + 1);  // columns from the top down; 0 is the head
  for (std::uint32_t i = 1; i <= n; ++i) {
    interruption_point(i);
    below[i] = below[choices[i - 1]];
    below[choices[i - 1]] = i;
  }
  Permutation sigma(n);
  for (std::uint32_t column = below[0], value = n; column != 0; column = below[column]) {
    interruption_point(value);
    sigma[column - 1] = value--;
  }
  return sigma;
}

}  // namespace foata::reference
