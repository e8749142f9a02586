// These need a GPU. tests/simt runs them on a simulated one too.
#include "host/sweep/sweep.hpp"
#include "kernels/cuda_backend.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

constexpr Execution kOnGpu{.backend = BackendKind::cuda};

class Gpu : public testing::Test {
  void SetUp() override {
    if (!survey_gpus().obstacle.empty())
      GTEST_SKIP() << "no usable GPU: " << survey_gpus().obstacle;
  }
};

class GpuCase : public Gpu, public testing::WithParamInterface<Case> {};

TEST_P(GpuCase, AgreesWithTheReference) { expect_agreement(GetParam(), {kOnGpu}); }

INSTANTIATE_TEST_SUITE_P(EveryModel, GpuCase, testing::ValuesIn(all_cases()));

TEST_F(Gpu, BatchSizeChangesNothing) {
  const Execution small_batches{.backend = BackendKind::cuda, .largest_batch = 37};
  expect_agreement({"record-biased --n 50 --theta 7 --grid 4", 100}, {small_batches});
  expect_agreement({"record-biased --n 300 --theta 7", 100, true}, {small_batches});
}

TEST_F(Gpu, GivesTheValuesOfEachSample) {
  const Request request =
      request_of("record-biased --n 60 --theta 2.5 --stats inversions,records", 300);
  EXPECT_EQ(sample_values(on(request, kOnGpu)), sample_values(request));
}

TEST_F(Gpu, ReplaysItsFirstSamplesOnTheCpu) {
  Request request = on(request_of("record-biased --n 20 --theta 3", 1200), kOnGpu);
  request.check = 10;
  const Sampling sampling = run(request).sampling.value();
  EXPECT_EQ(sampling.backend, "cuda");
  EXPECT_EQ(sampling.checked_on_cpu, 1000);
  EXPECT_EQ(sampling.checked_on_reference, 10);
}

TEST_F(Gpu, SweepPointsSideBySideAgreeWithTheCpu) {
  const Request request = request_of("record-biased --n 10..21 --theta 2", 100);
  EXPECT_EQ(to_csv(sweep({on(request, {.backend = BackendKind::cuda, .threads = 4})})),
            to_csv(sweep({request})));
}

TEST_F(Gpu, LongSamplesOnLanesAgreeWithTheCpu) {
  // Enough samples that each gets a thread rather than a warp.
  const uint64_t samples = uint64_t{512} * survey_gpus().gpus.front().multiprocessors + 3;
  const Request request = request_of("record-biased --n 8300 --theta 7.25", samples);
  EXPECT_EQ(tallies_of(run(on(request, kOnGpu))), tallies_of(run(request)));
}

// Every multiprocessor adds to one queue, so the samples come back in no fixed order.
TEST_F(Gpu, RepackingAcrossBlocksKeepsCoupledSamplesAndTheirCourses) {
  const uint64_t samples = uint64_t{640} * survey_gpus().gpus.front().multiprocessors;
  for (const char* words :
       {"three-masses --blocks 9,12,20 --steps 5000 --observe 40 --stratify words",
        "birth-death --blocks 4,5 --time 9 --observe 3 --stats size,events --antithetic"}) {
    const Request request = request_of(words, samples);
    EXPECT_EQ(tallies_of(run(on(request, kOnGpu))), tallies_of(run(request))) << words;
  }
}

}  // namespace
}  // namespace foata::test
