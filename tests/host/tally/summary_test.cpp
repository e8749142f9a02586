#include "host/tally/summary.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "tests/support/tallies.hpp"

namespace foata {
namespace {

using test::summary_of;
using test::tally_of;

TEST(Summary, EqualsTwoPassMomentsAtAnyMagnitudeAndWithAnyBins) {
  std::mt19937_64 random(7);
  for (int trial = 0; trial < 200; ++trial) {
    const uint64_t base = random() >> (1 + random() % 63);
    const uint64_t spread = 2 + (random() >> (24 + random() % 40));
    std::vector<uint64_t> values(300);
    for (uint64_t& value : values) value = base + std::min(random() % spread, random() % spread);
    long double mean = 0;
    for (const uint64_t value : values) mean += static_cast<long double>(value - base) / 300;
    std::array<long double, 5> moment{};
    for (const uint64_t value : values) {
      for (std::size_t p = 2; p <= 4; ++p)
        moment[p] += std::pow(static_cast<long double>(value - base) - mean, p) / 300;
    }

    const Summary summary =
        summary_of(values, {.first = base + spread / 4, .shift = low(random() % 3), .bins = 5});
    EXPECT_DOUBLE_EQ(summary.mean.value(), static_cast<double>(base + mean));
    EXPECT_NEAR(summary.variance.value() / static_cast<double>(moment[2] * 300 / 299), 1, 1e-13);
    EXPECT_NEAR(summary.skewness.value(),
                static_cast<double>(moment[3] / std::pow(moment[2], 1.5L)), 1e-12);
    EXPECT_NEAR(summary.excess_kurtosis.value(),
                static_cast<double>(moment[4] / moment[2] / moment[2] - 3), 1e-12);
    EXPECT_EQ(summary.min, std::ranges::min(values));
    EXPECT_EQ(summary.max, std::ranges::max(values));
    const Histogram& histogram = summary.histogram;
    EXPECT_EQ(std::accumulate(histogram.counts.begin(), histogram.counts.end(),
                              histogram.below + histogram.above),
              300);
  }
}

TEST(Summary, LeavesUndefinedWhatOneSampleOrAConstantCannotSay) {
  const Summary one = summary_of({7}, {.bins = 10});
  EXPECT_EQ(one.mean, 7);
  EXPECT_FALSE(one.variance || one.standard_error || one.skewness);
  const Summary constant = summary_of({7, 7, 7}, {.bins = 10});
  EXPECT_EQ(constant.variance, 0);
  EXPECT_FALSE(constant.skewness || constant.excess_kurtosis);
}

TEST(Summary, CountsUnfinishedSamplesApart) {
  const Summary summary = summary_of({2, kUnfinished, 40}, {.bins = 10});
  EXPECT_EQ(summary.unfinished, 1);
  EXPECT_EQ(summary.mean, 21);
  EXPECT_EQ(summary.max, 40);
}

TEST(Summary, CountsPastTwoToThe32) {
  const TallyLayout layout({{.first = 1, .bins = 1}}, false, 0);
  std::vector<uint64_t> cells(layout.cells);
  cells[layout.columns[0].bin_cell + 1] = kMaxBatch + 5;
  Tally tally(layout);
  for (int k = 0; k < 2; ++k) tally.add(layout, kMaxBatch + 5, cells.data());
  const Summary summary = summarise(tally, layout.columns[0], {});
  EXPECT_EQ(summary.count, 4294967306);
  EXPECT_EQ(summary.histogram.counts, std::vector<uint64_t>{4294967306});
}

TEST(Summary, CovariancesOfHugeValuesDoNotCancel) {
  constexpr uint64_t kBase = 7'000'000'000'000'000'000;
  const TallyLayout layout({Column{}, Column{}}, true, 0);
  const Tally tally = tally_of(layout, {kBase, kBase + 1, kBase + 5, kBase + 9, kBase + 3, kBase});
  const std::array summaries{summarise(tally, layout.columns[0], {}),
                             summarise(tally, layout.columns[1], {.divisor = 2})};
  const auto matrix = summarise_covariances(tally, layout, summaries).matrix;
  EXPECT_EQ(matrix, (std::vector<std::vector<double>>{{7, -5.25}, {-5.25, 5.25}}));
}

TEST(Bins, AreFewAndCoverTheLikelyValues) {
  std::mt19937_64 random(8);
  for (int trial = 0; trial < 2000; ++trial) {
    const ValueRange range{random() % 2, 1 + (random() >> (1 + random() % 63))};
    const double mean = static_cast<double>(range.least + random() % range.greatest);
    const double deviation =
        std::ldexp(static_cast<double>(range.greatest), -static_cast<int>(random() % 30));
    const Column column = choose_bins(range, Moments{mean, deviation * deviation});
    ASSERT_LE(column.bins, 8192);
    for (const double side : {-7.0, 7.0}) {
      const auto likely = static_cast<uint64_t>(
          std::clamp<long double>(mean + side * deviation, range.least, range.greatest));
      const uint32_t bin = column.bin_of(likely);
      ASSERT_TRUE(bin >= 1 && bin <= column.bins) << trial;
    }
  }
}

}  // namespace
}  // namespace foata
