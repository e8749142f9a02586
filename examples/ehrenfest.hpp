// Ehrenfest's urn: at each step a random ball changes sides. All start on the left, where after t
// steps there are n (1 + (1 - 2/n)^t) / 2 on average.
#pragma once

#include <foata/extend.hpp>

namespace foata {

struct Ehrenfest {
  static constexpr auto kName = "ehrenfest";
  static constexpr auto kHelp = "Ehrenfest's urn";
  static constexpr std::array kParameters{Parameter{"n", "The number of balls", 1, 1e9, true}};
  static constexpr std::array kState{Coordinate{"left", "The balls on the left"},
                                     Coordinate{"fewest", "The fewest there so far"}};
  static constexpr double kBound = 1e9;

  double n;

  std::array<double, 2> start() const { return {n, n}; }

  // A Real is one double on the GPU and a vector of them on the CPU, so `select` replaces `if`.
  template <class Real, class Draws>
  FOATA_INLINE void step(std::array<Real, 2>& state, Draws& draw) const {
    auto& [left, fewest] = state;
    left = left + select(draw.uniform() * n < left, -1.0, 1.0);
    fewest = min(fewest, left);
  }
};

}  // namespace foata
