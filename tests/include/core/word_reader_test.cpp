#include "foata/core/word_reader.hpp"

#include <gtest/gtest.h>

#include "tests/support/constant_fraction.hpp"

namespace foata::test {
namespace {

auto reader_at(uint64_t fraction) {
  return WordReader(stream_of<ConstantFraction>(fraction, 0), 0);
}

TEST(WordReader, DrawsChangeAtExactlyTheRightFraction) {
  constexpr uint64_t kBelowThird = ~uint64_t{0} / 3;
  EXPECT_EQ(reader_at(kBelowThird).below(3), 0);
  EXPECT_EQ(reader_at(kBelowThird + 1).below(3), 1);

  const std::array bounds{1U, 1U, 5U, 6U};
  constexpr uint64_t kFirstBound = ((uint64_t{1} << 32) + 5) << 1;
  EXPECT_EQ(reader_at(kFirstBound - 1).among(bounds.data(), 2), 0);
  EXPECT_EQ(reader_at(kFirstBound).among(bounds.data(), 2), 1);
  EXPECT_EQ(reader_at(kFirstBound + 2).among(bounds.data(), 2), 2);

  const auto weight = [](uint32_t k) { return k == 0 ? 0x1p-40 : 1 - 0x1p-40; };
  EXPECT_EQ(reader_at((1U << 24) - 1).weighted(2, 1, weight), 0);
  EXPECT_EQ(reader_at(1U << 24).weighted(2, 1, weight), 1);
}

TEST(WordReader, ExtremeWordsAvoidImpossibleOutcomes) {
  const std::array bounds{0U, 1U << 31, 0U, 0U};
  const auto weight = [](uint32_t k) { return k == 1 ? 0.3 : 0; };
  for (const uint64_t fraction : {uint64_t{0}, ~uint64_t{0}}) {
    EXPECT_EQ(reader_at(fraction).below(~0U), fraction == 0 ? 0 : ~1U);
    EXPECT_EQ(reader_at(fraction).among(bounds.data(), 2), 1);
    EXPECT_EQ(reader_at(fraction).weighted(3, 0.3, weight), 1);
  }
}

// A count this large needs the trailing bits of most draws.
TEST(WordReader, FollowsTheFractionsFromAnyDraw) {
  const auto stream = stream_of(7, 3);
  for (const uint64_t first : {uint64_t{0}, uint64_t{5}, (uint64_t{1} << 34) - 6}) {
    WordReader reader(stream, first);
    for (uint64_t draw = first; draw < first + 20; ++draw) {
      EXPECT_EQ(reader.below(~2U),
                draw_with_heavy_last(fractions(stream, draw / 4)[draw % 4], ~2U, {}));
    }
    EXPECT_EQ(reader.draws(), first + 20);
  }
}

}  // namespace
}  // namespace foata::test
