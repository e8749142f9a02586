#include "foata/core/draws.hpp"

#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <random>

namespace foata {
namespace {

constexpr uint64_t kLargest = ~uint64_t{0};

// The share of all fractions whose draw is below `value`, found by bisection.
long double share_below(uint32_t value, uint32_t count, double weight) {
  uint64_t fractions = 0;
  for (uint64_t bit = uint64_t{1} << 63; bit > 0; bit /= 2) {
    if (draw_with_heavy_last(fractions + bit - 1, count, Dyadic::of(weight)) < value)
      fractions += bit;
  }
  return std::ldexp(static_cast<long double>(fractions), -64);
}

TEST(Draws, EqualTheFloorOfTheExactProduct) {
  using boost::multiprecision::cpp_int;
  constexpr unsigned kPoint = 1200;
  std::mt19937_64 random(3);
  for (int trial = 0; trial < 20000; ++trial) {
    const uint64_t fraction = random() >> (random() % 64);
    const uint32_t count = low(random()) >> (random() % 32);
    const Dyadic weight = Dyadic::of(
        std::ldexp(static_cast<double>(random()), static_cast<int>(random() % 300) - 220));
    const cpp_int total =
        (cpp_int(count) << kPoint) + (cpp_int(weight.mantissa) << (int{kPoint} + weight.exponent));
    const cpp_int floor = (total * fraction) >> (kPoint + 64);
    ASSERT_EQ(draw_with_heavy_last(fraction, count, weight),
              floor < count ? floor.convert_to<uint32_t>() : count);
  }
}

TEST(Draws, CumulativeProbabilitiesAreRightTo64Bits) {
  for (const double weight : {0.0, 1e-300, 1e-9, 0.1, 1.0, 50.0, 1e12, 1e19, 1e300}) {
    for (const uint32_t count : {1U, 99U, 100'000'000U, 3'999'999'999U}) {
      for (const uint32_t value : {1U, count / 2 + 1, count}) {
        const long double exact = value / (static_cast<long double>(weight) + count);
        EXPECT_LE(std::abs(share_below(value, count, weight) - exact), 0x1p-62L)
            << weight << ' ' << count;
      }
    }
  }
}

// A bare remainder, or a bare multiply-and-shift of 32 bits, makes one of these 1/2.
TEST(Draws, AUniformIntegerBelowThreeTimesTwoToThe30HasNoBias) {
  constexpr int kDraws = 200'000;
  double small = 0;
  double multiples = 0;
  for (uint32_t block = 0; block < kDraws / 4; ++block) {
    for (const uint64_t fraction : fractions(stream_of(4, 0), block)) {
      const uint32_t draw = draw_with_heavy_last(fraction, 3U << 30, {});
      small += draw < 1U << 30;
      multiples += draw % 3 == 0;
    }
  }
  EXPECT_NEAR(small / kDraws, 1.0 / 3, 0.005);
  EXPECT_NEAR(multiples / kDraws, 1.0 / 3, 0.005);
}

TEST(Draws, TheExtremeFractionsStayInRange) {
  for (const uint32_t count : {1U, 7U, 4'000'000'000U}) {
    EXPECT_EQ(draw_with_heavy_last(0, count, Dyadic::of(1e300)), 0);
    EXPECT_EQ(draw_with_heavy_last(1, count, Dyadic::of(1e300)), count);
    EXPECT_EQ(draw_with_heavy_last(kLargest, count, Dyadic::of(0.5)), count);
    EXPECT_EQ(draw_with_heavy_last(kLargest, count, Dyadic::of(0)), count - 1);
  }
}

TEST(ScalarOps, BytesRiseOneByOne) {
  for (uint32_t byte = 0; byte < 255; ++byte) {
    for (uint32_t bound = 0; bound < 256; ++bound) {
      const uint32_t raised = byte + (byte >= bound);
      ASSERT_EQ(
          increment_bytes_from(byte * 0x01000100 + 0x00FE0000, bound * 0x01000100 + 0x00FF0000),
          raised * 0x01000100 + 0x00FE0001);
    }
  }
}

}  // namespace
}  // namespace foata
