// A lanes type in which every fraction of a stream equals its seed.
#pragma once

#include "foata/core/lanes.hpp"

namespace foata::test {

struct ConstantFraction : Solo {
  using Single = ConstantFraction;

  static Words<U64> philox(uint64_t seed, uint32_t /*block*/, uint32_t purpose,
                           uint32_t /*sample_low*/, uint32_t /*sample_high*/) {
    const uint64_t word = purpose == 0 ? high(seed) : low(seed);
    return {word, word, word, word};
  }
};

}  // namespace foata::test
