#include <gtest/gtest.h>

#include "foata/core/error.hpp"
#include "host/theory/discrete_law.hpp"
#include "host/theory/permutations/mallows_grid.hpp"
#include "host/theory/permutations/mallows_laws.hpp"
#include "host/theory/permutations/mallows_moments.hpp"
#include "tests/host/theory/closeness.hpp"

namespace foata::mallows {
namespace {

TEST(MallowsTheory, MomentsMatchHighPrecisionValues) {
  struct Row {
    std::uint64_t n;
    double q;
    Moments records, inversions, descents, first;
  };
  const std::vector<Row> rows = {
      {100,
       0.5,
       {50.8033475762076, 24.715665315914},
       {97.2559661112405, 191.161931929549},
       {33, 9.55555555555556},
       {2, 2}},
      {100,
       0.96,
       {7.69337900084084, 5.82647714833831},
       {1476.10137113807, 18595.6893001805},
       {48.4897959183673, 8.42222644137033},
       {23.2840189152007, 425.457300436684}},
      {100,
       1.05,
       {3.69149717662679, 2.17444742915289},
       {3612.33741601114, 16188.9582273261},
       {50.7073170731707, 8.42460470406526},
       {80.7662761390222, 342.78520697655}},
      {100,
       0.999999,
       {5.18742492437126, 3.55243747175354},
       {2474.97181248591, 28187.4999914569},
       {49.4999752499876, 8.41666666667001},
       {50.4991667495835, 833.249999583333}},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(testing::Message() << row.n << ' ' << row.q);
    EXPECT_TRUE(is_close(records(row.n, row.q), row.records));
    EXPECT_TRUE(is_close(inversions(row.n, row.q), row.inversions));
    EXPECT_TRUE(is_close(descents(row.n, row.q), row.descents));
    EXPECT_TRUE(is_close(first(row.n, row.q), row.first));
  }
}

TEST(MallowsTheory, MomentsSurviveExtremeSizesAndParameters) {
  struct Row {
    std::uint64_t n;
    double q;
    Moments records, inversions;
  };
  const std::vector<Row> rows = {
      {3000, 0.95, {153.4704497041207, 144.2581626964045}, {56384.49419099588, 1115812.118087523}},
      {3000, 1.01, {5.215758263142475, 3.611539522414851}, {4215063.763233557, 26965669.39252599}},
      {4'000'000'000,
       1 - 0x1p-30,
       {25.07251996106552, 23.42758587288732},
       {2.531252441953631e18, 1.248506779243359e27}},
      {4'000'000'000,
       1 + 0x1p-40,
       {22.68495742515329, 21.0400233585742},
       {4.001616878256432e18, 1.777777072583919e27}},
      {1'000'000'000'000'000'000,
       1 - 0x1p-53,
       {148.3363186970943, 146.691384630246},
       {8.873746348681726e33, 7.872556458260661e49}},
      {1'000'000'001, 1e-300, {1e9 + 1, 1e-291}, {1e-291, 1e-291}},
      {1'000'000'001, 1e300, {1, 1e-300}, {5.000000005e17, 1e-291}},
  };
  for (const Row& row : rows) {
    EXPECT_TRUE(is_close(records(row.n, row.q), row.records));
    EXPECT_TRUE(is_close(inversions(row.n, row.q), row.inversions));
  }
}

TEST(MallowsTheory, LawsMatchKnownPoints) {
  EXPECT_TRUE(is_close(probability_of(records_law(100, 0.96), 5), 0.100101471572, 1e-11));
  EXPECT_TRUE(is_close(probability_of(records_law(100, 0.96), 13), 0.0172710972734, 1e-11));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 0.96), 1340), 0.00185710840497, 1e-11));
  EXPECT_TRUE(is_close(probability_of(inversions_law(100, 0.96), 1749), 0.000410219636223, 1e-11));
  EXPECT_TRUE(is_close(probability_of(descents_law(100, 0.96), 46), 0.0951817424769, 1e-11));
  EXPECT_TRUE(is_close(probability_of(descents_law(100, 0.96), 54), 0.0227295976413, 1e-11));
  EXPECT_TRUE(is_close(probability_of(first_law(100, 0.96), 3), 0.0374965792671, 1e-11));
  EXPECT_TRUE(is_close(probability_of(first_law(100, 0.96), 65), 0.00298406375884, 1e-11));
}

TEST(MallowsTheory, LawsHaveTheExactMoments) {
  for (const double q : {1e-200, 0.01, 0.9, 1 - 1e-12, 1.0, 1.001, 2.0, 1e200}) {
    SCOPED_TRACE(q);
    EXPECT_TRUE(is_close(moments_of(records_law(3000, q)), records(3000, q), 1e-12));
    EXPECT_TRUE(is_close(moments_of(inversions_law(150, q)), inversions(150, q), 1e-12));
    EXPECT_TRUE(is_close(moments_of(descents_law(150, q)), descents(150, q), 1e-12));
    EXPECT_TRUE(is_close(moments_of(first_law(3000, q)), first(3000, q), 1e-12));
  }
}

TEST(MallowsTheory, RefusesSizesPastTheLimits) {
  EXPECT_THROW(records_law(kLargestRecordsLawN + 1, 1), BadInput);
  EXPECT_THROW(inversions_law(kLargestInversionsLawN + 1, 1), BadInput);
  EXPECT_THROW(descents_law(kLargestDescentsLawN + 1, 1), BadInput);
  EXPECT_THROW(first_law(kLargestFirstLawN + 1, 1), BadInput);
  EXPECT_THROW(expected_grid(kLargestGridN + 1, 1, 4), BadInput);
  EXPECT_THROW(expected_grid(10, 1, kLargestExpectedGridSize + 1), BadInput);
}

TEST(MallowsTheory, GridMatchesKnownCells) {
  EXPECT_TRUE(has_masses(expected_grid(100, std::exp(-0.04), 4),
                         {0.131398581126, 0.0726240875403, 0.0328036115376, 0.0131737197965,
                          0.0726240875403, 0.0827619035774, 0.0618103973447, 0.0328036115376,
                          0.0328036115376, 0.0618103973447, 0.0827619035774, 0.0726240875403,
                          0.0131737197965, 0.0328036115376, 0.0726240875403, 0.131398581126},
                         1e-12));
}

TEST(MallowsTheory, LargeGridIsNearThePermuton) {
  for (const double beta : {-30.0, -0.5, 0.0, 4.0}) {
    EXPECT_TRUE(has_masses(expected_grid(20'000, std::exp(-beta / 20'000), 7),
                           permuton_grid(beta, 7).mass, 2e-5));
  }
}

TEST(MallowsTheory, Permuton) {
  EXPECT_TRUE(is_close(permuton_cdf(0.3, 0.3, -3), 0.0352745885943, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.9, 0.2, -3), 0.156225125313, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.3, 0.3, 1e-06), 0.09000002205, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.9, 0.2, 1e-06), 0.1800000072, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.3, 0.3, 4), 0.172010294339, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.9, 0.2, 4), 0.197204253792, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.3, 0.3, 200), 0.296534264097, 1e-11));
  EXPECT_TRUE(is_close(permuton_cdf(0.9, 0.2, 200), 0.2, 1e-11));
  EXPECT_TRUE(has_masses(permuton_grid(1e300, 2), {0.5, 0, 0, 0.5}));
  EXPECT_TRUE(has_masses(permuton_grid(-1e300, 2), {0, 0.5, 0.5, 0}));
  EXPECT_TRUE(has_masses(permuton_grid(1e-300, 2), {0.25, 0.25, 0.25, 0.25}));
}

}  // namespace
}  // namespace foata::mallows
