#include <gmock/gmock.h>

#include <numeric>

#include "foata/core/error.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Stops a run at its first report of progress.
Result run_briefly(const Request& request) {
  std::atomic<bool> stop = false;
  return run(request, {&stop, [&](const Progress& /*progress*/) { stop = true; }});
}

TEST(Run, APartialResultIsThatOfItsFirstSamples) {
  Request request = request_of("record-biased --n 50 --theta 3 --grid 4", 1'000'000'000'000'000);
  Result partial = run_briefly(request);
  Sampling& sampling = partial.sampling.value();
  EXPECT_EQ(sampling.ending, Ending::interrupted);
  ASSERT_GT(sampling.samples, 0);
  request.samples = sampling.samples;
  sampling.ending = Ending::all_samples;
  EXPECT_EQ(tallies_of(partial), tallies_of(run(request)));
}

TEST(Run, StopsInsideALongSample) {
  const Request longest = request_of("record-biased --n 4e9 --theta 1", 2);
  const Request on_reference =
      on(request_of("record-biased --n 3e7 --theta 1", 1), {.backend = BackendKind::reference});
  for (const Request& request : {longest, on_reference}) {
    const Result result = run_briefly(request);
    EXPECT_EQ(result.sampling.value().samples, 0);
    EXPECT_FALSE(result.statistics[0].sampled.value().mean);
  }
}

TEST(Run, AnotherStatisticChangesNoOther) {
  const auto alone = run(request_of("record-biased --n 500 --theta 3 --stats inversions", 500))
                         .statistics[0]
                         .sampled.value();
  const auto among =
      run(request_of("record-biased --n 500 --theta 3 --stats first,inversions --grid 5", 500))
          .statistics[1]
          .sampled.value();
  EXPECT_EQ(alone.power_sums, among.power_sums);
  EXPECT_EQ(alone.histogram.counts, among.histogram.counts);
}

TEST(Run, WideHistogramsHaveTheSameEdgesForEveryRangeOfSamples) {
  const std::string words = "record-biased --n 1e6 --theta 1 --stats inversions --first-sample ";
  const Histogram early = run(request_of(words + "0", 20)).statistics[0].sampled.value().histogram;
  const Histogram late =
      run(request_of(words + "1000000000000", 20)).statistics[0].sampled.value().histogram;
  EXPECT_EQ(std::tuple(early.first, early.width, early.counts.size()),
            std::tuple(late.first, late.width, late.counts.size()));
  EXPECT_EQ(std::accumulate(late.counts.begin(), late.counts.end(), late.below + late.above), 20);
  EXPECT_NE(early.counts, late.counts);
}

TEST(Run, ReachesTheLastSampleIndexAndNoFurther) {
  const std::string words = "record-biased --n 9 --theta 2 --first-sample 18446744073709551610";
  expect_agreement({words, 6}, {{.backend = BackendKind::cpu}});
  EXPECT_THROW(run(request_of(words, 7)), BadInput);
}

TEST(Run, MeetsATargetErrorWithTheSameSamplesOnAnyThreads) {
  Request request = request_of("record-biased --n 30 --theta 4", 0);
  request.samples.reset();
  request.target_error = {.size = 0.002, .relative = true};
  const Result result = run(request);
  EXPECT_EQ(result.sampling.value().ending, Ending::target_error);
  double worst = 0;
  for (const auto& statistic : result.statistics) {
    worst = std::max(worst, statistic.sampled.value().standard_error.value() /
                                statistic.sampled.value().mean.value());
  }
  EXPECT_NEAR(worst, 0.0019, 0.0001);
  EXPECT_EQ(tallies_of(result),
            tallies_of(run(
                on(request, {.backend = BackendKind::cpu, .threads = 3, .largest_batch = 999}))));
}

TEST(Run, IntervalsAtATargetErrorCoverTheExactMean) {
  Request request = on(request_of("record-biased --n 10 --theta 40 --stats inversions", 0),
                       {.backend = BackendKind::cpu, .threads = 1});
  request.samples.reset();
  request.target_error = {.size = 0.08};
  int covered = 0;
  for (request.seed = 0; *request.seed < 2000; ++*request.seed) {
    covered += std::abs(run(request).statistics[0].deviation().value()) < 1.96;
  }
  EXPECT_NEAR(covered, 1900, 40);
}

TEST(Run, ATargetErrorIsNotMetByMissingRareEvents) {
  Request request = request_of("record-biased --n 20 --theta 1e6 --stats footrule", 0);
  request.samples.reset();
  request.target_error = {.size = 1e-3};
  EXPECT_GT(run(request).statistics[0].sampled.value().standard_error, 0);
}

TEST(Run, ATimeLimitEndsARunAsComplete) {
  Request request = request_of("record-biased --n 30 --theta 4", 0);
  request.samples.reset();
  request.time_limit = 0.05;
  EXPECT_EQ(run(request).sampling.value().ending, Ending::time_limit);
}

TEST(SampleObjects, RefusesWhatCannotFitAndNamesTheAlternative) {
  EXPECT_THAT([] { sample_objects(request_of("record-biased --n 1e6 --theta 1", 100'000'000)); },
              ThrowsMessage<BadInput>(
                  AllOf(HasSubstr("400000000000000 bytes"), HasSubstr("foata sample"))));
}

}  // namespace
}  // namespace foata::test
