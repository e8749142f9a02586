#include "foata/core/philox.hpp"

#include <gtest/gtest.h>

#include <random>

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

namespace foata {
namespace {

using Block = std::array<uint32_t, 4>;

Block philox(uint64_t seed, const Block& counter) {
  const auto words = philox_4x32_10<uint64_t>(seed, counter[0], counter[1], counter[2], counter[3]);
  return {low(words[0]), low(words[1]), low(words[2]), low(words[3])};
}

TEST(Philox, GivesThePublishedAnswers) {
  EXPECT_EQ(philox(0, {}), (Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox(~uint64_t{0}, {~0U, ~0U, ~0U, ~0U}),
            (Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(philox(0x299f31d0a4093822, {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}),
            (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(Philox, EqualsRandom123) {
#if __has_include(<Random123/philox.h>)
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const uint64_t seed = random();
    const Block c{low(random()), low(random()), low(random()), low(random())};
    const auto theirs = r123::Philox4x32{}({{c[0], c[1], c[2], c[3]}}, {{low(seed), high(seed)}});
    ASSERT_EQ(philox(seed, c), (Block{theirs[0], theirs[1], theirs[2], theirs[3]}));
  }
#else
  GTEST_SKIP() << "Random123 is not installed";
#endif
}

}  // namespace
}  // namespace foata
