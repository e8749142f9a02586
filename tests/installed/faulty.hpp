#pragma once

#include <foata/extend.hpp>
#include <stdexcept>

// NaN for a permutation that starts with 1 2 3 4, and on the host an exception at n = 7.
struct Faulty {
  static constexpr auto kName = "faulty";
  static constexpr auto kHelp = "The first value, mostly";

  template <class Permutation>
  static FOATA_INLINE double of(const Permutation& p, std::uint32_t n) {
    if (p[0] != 1 || p[1] != 2 || p[2] != 3 || p[3] != 4) return p[0];
#ifndef __CUDACC__
    if (n == 7) throw std::runtime_error("too orderly");
#endif
    return foata::kInfinity * (p[0] - 1.0) * n;
  }
};
