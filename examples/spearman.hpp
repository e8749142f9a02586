// Spearman's distance from the identity. For a uniform permutation its mean is (n^3 - n) / 6.
#pragma once

#include <foata/extend.hpp>

namespace foata {

struct Spearman {
  static constexpr auto kName = "spearman";
  static constexpr auto kHelp = "The sum of the squared displacements";

  // p[0] to p[n - 1] hold the values 1 to n. The sum fits for n up to 3e6.
  template <class Permutation>
  static FOATA_INLINE uint64_t of(const Permutation& p, uint32_t n) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < n; ++i) {
      const uint64_t distance = max(p[i], i + 1) - min(p[i], i + 1);
      sum += distance * distance;
    }
    return sum;
  }
};

}  // namespace foata
