#include <gtest/gtest.h>

#include <set>

#include "foata/core/draws.hpp"

namespace foata {
namespace {

constexpr uint64_t kSeed = 5;

uint32_t leading_word(uint64_t sample, uint32_t word, Coupling coupling) {
  return high(fractions(stream_of(kSeed, sample, coupling), word / 4)[word % 4]);
}

TEST(Coupling, AnAntitheticTwinHasEveryBitComplemented) {
  for (const uint64_t sample : {uint64_t{0}, uint64_t{6}, uint64_t{1} << 40}) {
    const auto plain = fractions(stream_of(kSeed, sample), 3);
    const auto twin = fractions(stream_of(kSeed, sample + 1, Coupling::antithetic()), 3);
    EXPECT_EQ(fractions(stream_of(kSeed, sample, Coupling::antithetic()), 3), plain);
    for (uint32_t k = 0; k < 4; ++k) EXPECT_EQ(twin[k], ~plain[k]);
  }
}

TEST(Coupling, OneWordChangesOnlyTheTopBitsOfThatWord) {
  for (uint64_t sample = 0; sample < 20; ++sample) {
    for (uint32_t word = 0; word < 12; ++word) {
      const uint32_t plain = leading_word(sample, word, {});
      EXPECT_EQ(leading_word(sample, word, Coupling::one_word(6, 3)),
                word == 6 ? low(sample << 29) | (plain << 3 >> 3) : plain);
    }
  }
}

TEST(Coupling, ALatinHypercubeHasEachWordOnceInEachStratum) {
  for (uint32_t word = 0; word < 200; ++word) {
    std::set<uint32_t> strata;
    for (uint64_t sample = 32; sample < 48; ++sample) {
      strata.insert(leading_word(sample, word, Coupling::every_word()) >> 28);
    }
    EXPECT_EQ(strata.size(), 16);
  }
}

// A bijection keeps a uniform word uniform. It is one if a second application undoes it.
TEST(Coupling, DealingStrataIsItsOwnInverse) {
  for (uint32_t sample = 0; sample < 160; ++sample) {
    const auto plain = stream_of(kSeed, sample).block(Purpose::leading_bits, 0U);
    auto words = plain;
    deal_strata(words, sample);
    deal_strata(words, sample);
    EXPECT_EQ(words, plain);
  }
}

TEST(Coupling, TwoSamplesOfAHypercubeMeetEveryPairOfStrata) {
  std::set<std::pair<uint32_t, uint32_t>> pairs;
  for (uint32_t word = 0; word < 4000; ++word) {
    pairs.emplace(leading_word(3, word, Coupling::every_word()) >> 28,
                  leading_word(11, word, Coupling::every_word()) >> 28);
  }
  EXPECT_EQ(pairs.size(), 16 * 15);
}

}  // namespace
}  // namespace foata
