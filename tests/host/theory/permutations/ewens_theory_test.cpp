#include <gtest/gtest.h>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/permutations/ewens_grid.hpp"
#include "host/theory/permutations/ewens_laws.hpp"
#include "host/theory/permutations/ewens_moments.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata::ewens {
namespace {

TEST(EwensTheory, MeansMatchExactRationals) {
  EXPECT_TRUE(is_close(cycles(100, 50).mean, 55.2654291823894));
  EXPECT_TRUE(is_close(fixed_points(100, 50).mean, 33.5570469798658));
  EXPECT_TRUE(is_close(inversions(100, 50).mean, 1840.72419735171));
  EXPECT_TRUE(is_close(descents(100, 50).mean, 44.0004988209686));
  EXPECT_TRUE(is_close(first(100, 50).mean, 34.2214765100671));
}

TEST(EwensTheory, ThetaOneIsUniformAtAnySize) {
  for (const std::uint64_t n : {8ULL, 1000ULL, 1'000'000'000'000'000'000ULL}) {
    const auto size = static_cast<double>(n);
    const double pairs = size * (size - 1) / 2;
    EXPECT_TRUE(is_close(fixed_points(n, 1), {1, 1}));
    EXPECT_TRUE(is_close(descents(n, 1), {(size - 1) / 2, (size + 1) / 12}));
    EXPECT_TRUE(is_close(inversions(n, 1), {pairs / 2, pairs * (2 * size + 5) / 36}));
  }
}

TEST(EwensTheory, LawsHaveTheExactMoments) {
  for (const double theta : {0.0, 1e-12, 0.5, 2000.0, 1e9, 1e200}) {
    SCOPED_TRACE(theta);
    EXPECT_TRUE(is_close(moments_of(fixed_points_law(5000, theta)), fixed_points(5000, theta)));
    EXPECT_TRUE(is_close(moments_of(first_law(5000, theta)), first(5000, theta)));
  }
}

TEST(EwensTheory, RefusesSizesPastTheLimits) {
  EXPECT_THROW(fixed_points_law(kLargestFixedPointsLawN + 1, 1), BadInput);
  EXPECT_THROW(first_law(kLargestFirstLawN + 1, 1), BadInput);
}

TEST(EwensTheory, HugeGridIsThePermuton) {
  EXPECT_TRUE(has_masses(permuton_grid(1, 2), {0.375, 0.125, 0.125, 0.375}));
  EXPECT_TRUE(
      has_masses(expected_grid(10'000'000'000'000'000'000U, 5e18, 7), permuton_grid(0.5, 7).mass));
}

}  // namespace
}  // namespace foata::ewens
