// Puts draws at chosen places, such as their extremes and their boundaries.
#pragma once

#include <gtest/gtest.h>

#include "foata/core/stream.hpp"

namespace foata::test {

// A stream whose every word is chosen by the test.
struct ForcedStream {
  using Lanes = Solo;
  uint32_t leading;
  uint32_t trailing;

  Words<uint64_t> block(Purpose purpose, uint32_t /*index*/, uint32_t /*index_high*/ = 0) const {
    const uint64_t word = purpose == Purpose::leading_bits ? leading : trailing;
    return {word, word, word, word};
  }
  ForcedStream uncoupled() const { return *this; }
  ForcedStream of_lane(uint32_t /*lane*/) const { return *this; }
};

// Expects the quick method to give the definition's draws in the block that holds `step`.
template <class Code>
void expect_exact_block(const Code& code, const ForcedStream& stream, uint32_t step) {
  code.with_method([&](auto method) {
    const uint32_t first = step - step % method.kSteps;
    const auto draws = code.draw(method, stream, step / method.kSteps);
    for (uint32_t i = first; i < first + method.kSteps && i < code.n; ++i) {
      ASSERT_EQ(draws[i - first], code.exact(stream, i)) << "n " << code.n << ", step " << i;
      ASSERT_LE(draws[i - first], i);
    }
  });
}

}  // namespace foata::test
