#include "host/theory/partitions/restaurant.hpp"

#include <algorithm>
#include <numeric>

#include "host/theory/discrete_law.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata {
namespace {

constexpr RestaurantLaw kLaws[]{{0.5, 0}, {0.5, 0.5}, {0.3, 1.7}, {0, 1}, {0.9, 40}, {0.6, -0.55}};

TEST(Restaurant, MatchesValuesComputedInRationalArithmetic) {
  const RestaurantLaw half{0.5, 0};
  EXPECT_TRUE(is_close(half.tables(100), {11.269695802, 61.724260732}, 1e-10));
  EXPECT_TRUE(is_close(half.tables(10'000), {112.83650624, 7155.0863523}, 1e-10));
  EXPECT_TRUE(is_close(moments_of(half.largest_law(100)).mean, 62.90075591, 1e-9));
  EXPECT_TRUE(is_close(half.probability(std::array{3U, 1U}), 3.0 / 16));
  EXPECT_TRUE(is_close(half.probability(std::array{1U, 3U}), 1.0 / 16));

  const RestaurantLaw other{0.3, 1.7};
  EXPECT_TRUE(is_close(other.tables(10'000), {75.942040925, 649.40852438}, 1e-10));
  EXPECT_TRUE(is_close(other.mean_tables_by_size(100)[2], 1.1881962758, 1e-10));
  EXPECT_TRUE(is_close(moments_of(other.largest_law(100)).mean, 41.409298067, 1e-10));
  EXPECT_TRUE(is_close(probability_of(other.tables_law(10), 4), 0.19925703636, 1e-10));
  EXPECT_TRUE(is_close(probability_of(other.leftmost_law(10), 3), 0.056821594463, 1e-10));
  EXPECT_TRUE(is_close(probability_of(other.rightmost_law(10), 3), 0.11386386968, 1e-10));
  EXPECT_TRUE(is_close(RestaurantLaw{0, 1}.tables(100), {5.1873775176, 3.5523936175}, 1e-10));
}

TEST(Restaurant, AgreesWithASumOverAllRows) {
  constexpr uint32_t kN = 8;
  for (const RestaurantLaw& law : kLaws) {
    DiscreteLaw largest{0, std::vector<double>(kN + 1)};
    DiscreteLaw pairs{0, std::vector<double>(kN * kN)};
    double singletons = 0;
    double skew = 0;
    for (uint32_t cuts = 0; cuts < 1U << (kN - 1); ++cuts) {
      std::vector<uint32_t> sizes{1};
      for (uint32_t gap = 0; gap + 1 < kN; ++gap) {
        if ((cuts >> gap & 1) != 0) sizes.push_back(0);
        ++sizes.back();
      }
      const double probability = law.probability(sizes);
      uint32_t sharing = 0;
      double left = 0;
      for (const uint32_t size : sizes) {
        const uint32_t own = size * (size - 1) / 2;
        sharing += own;
        skew += probability * own * (kN - size - 2 * left) / 56;
        left += size;
      }
      pairs.probabilities[sharing] += probability;
      largest.probabilities[std::ranges::max(sizes)] += probability;
      singletons += probability * static_cast<double>(std::ranges::count(sizes, 1U));
    }
    const Moments sharing = moments_of(pairs);
    EXPECT_TRUE(is_close(law.pair_share(kN),
                         {sharing.mean / 28, sharing.variance.value_or(0) / (28 * 28)}, 1e-12));
    EXPECT_TRUE(is_close(moments_of(law.largest_law(kN)), moments_of(largest), 1e-12));
    EXPECT_TRUE(is_close(law.mean_singletons(kN), singletons, 1e-12));
    EXPECT_NEAR(law.mean_skew(), skew, 1e-14);
  }
}

TEST(Restaurant, KeepsItsDigitsAtTheEdgesOfItsParameters) {
  for (const RestaurantLaw law :
       {RestaurantLaw{1e-12, 2}, {0, 1e-300}, {0.999, 0}, {0.5, 1e9}, {0.5, -0.4999999}}) {
    EXPECT_TRUE(is_close(law.tables(600), moments_of(law.tables_law(600)), 1e-9)) << law.alpha;
  }
}

TEST(Restaurant, BoundsTheTablesSafelyAndClosely) {
  for (const RestaurantLaw& law : kLaws) {
    const DiscreteLaw tables = law.tables_law(2000);
    const uint64_t most = law.most_tables(2000);
    double beyond = 0;
    for (uint64_t k = most + 1; k <= 2000; ++k) beyond += probability_of(tables, k);
    EXPECT_LT(beyond, 0x1p-128);
    EXPECT_GT(probability_of(tables, std::max(most / 4, tables.first)), 0x1p-128);
  }
  EXPECT_LT((RestaurantLaw{0.5, 0}.most_tables(4'000'000'000)), 3'000'000U);
}

}  // namespace
}  // namespace foata
