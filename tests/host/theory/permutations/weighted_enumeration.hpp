// The laws of small random permutations, by weighing every permutation and measuring it by
// definition.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "host/theory/law.hpp"

namespace foata::enumeration {

// Values count from 0.
using Permutation = std::vector<std::size_t>;
using Statistic = std::function<std::size_t(const Permutation&)>;

// The positions i, from 0, at which a condition holds.
inline Statistic count_of(const std::function<bool(const Permutation&, std::size_t)>& holds) {
  return [holds](const Permutation& sigma) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < sigma.size(); ++i) count += holds(sigma, i) ? 1 : 0;
    return count;
  };
}

inline std::size_t larger_before(const Permutation& sigma, std::size_t i) {
  std::size_t count = 0;
  for (std::size_t k = 0; k < i; ++k) count += sigma[k] > sigma[i] ? 1 : 0;
  return count;
}

inline bool is_record(const Permutation& sigma, std::size_t i) {
  return larger_before(sigma, i) == 0;
}

inline bool is_descent(const Permutation& sigma, std::size_t i) {
  return i > 0 && sigma[i - 1] > sigma[i];
}

inline bool is_cycle_maximum(const Permutation& sigma, std::size_t i) {
  std::size_t point = sigma[i];
  while (point < i) point = sigma[point];
  return point == i;
}

inline std::size_t inversions(const Permutation& sigma) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < sigma.size(); ++i) count += larger_before(sigma, i);
  return count;
}

inline std::size_t first(const Permutation& sigma) { return sigma[0] + 1; }

// P(sigma) is proportional to parameter^exponent(sigma); at 0 only the least exponent survives.
class Model {
 public:
  Model(std::size_t n, double parameter, const Statistic& exponent) : n_(n) {
    Permutation sigma(n);
    std::iota(sigma.begin(), sigma.end(), 0);
    std::vector<std::size_t> exponents;
    do {
      permutations_.push_back(sigma);
      exponents.push_back(exponent(sigma));
    } while (std::next_permutation(sigma.begin(), sigma.end()));
    const auto [least, greatest] = std::ranges::minmax(exponents);
    const auto heaviest = static_cast<long double>(parameter > 1 ? greatest : least);
    for (const std::size_t power : exponents) {
      weights_.push_back(std::pow(parameter, static_cast<long double>(power) - heaviest));
    }
    const long double total = std::accumulate(weights_.begin(), weights_.end(), 0.0L);
    for (long double& weight : weights_) weight /= total;
  }

  DiscreteLaw law(const Statistic& statistic) const {
    std::vector<long double> sums;
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      const std::size_t value = statistic(permutations_[k]);
      sums.resize(std::max(sums.size(), value + 1));
      sums[value] += weights_[k];
    }
    return {0, {sums.begin(), sums.end()}};
  }

  std::vector<double> grid(std::size_t size) const {
    // On a line of n * size units, an entry is `size` units long and a cell n.
    std::vector<long double> mass(size * size);
    for (std::size_t i = 0; i < n_; ++i) {
      const std::vector<double> values = law([i](const auto& s) { return s[i]; }).probabilities;
      for (std::size_t x = i * size; x < (i + 1) * size; ++x) {
        for (std::size_t y = 0; y < values.size() * size; ++y) {
          mass[x / n_ * size + y / n_] +=
              values[y / size] / static_cast<long double>(n_ * size * size);
        }
      }
    }
    return {mass.begin(), mass.end()};
  }

 private:
  std::size_t n_;
  std::vector<Permutation> permutations_;
  std::vector<long double> weights_;
};

}  // namespace foata::enumeration
