// What the cuda back end does when the device is short of memory, fails, or is wrong.
#include <gmock/gmock.h>

#include "foata/core/error.hpp"
#include "tests/simt/device.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Execution kOnGpu{.backend = BackendKind::cuda};

class DeviceFaults : public testing::Test {
  void SetUp() override { simt::device() = {}; }
  void TearDown() override {
    EXPECT_EQ(simt::device().allocated_bytes, 0);
    simt::device() = {};
  }
};

TEST_F(DeviceFaults, ShortMemoryGivesSmallerBatchesAndTheSameSamples) {
  const Case permutations{"record-biased --n 300 --theta 2", 64, true};
  expect_agreement(permutations, {kOnGpu});
  const uint64_t roomy_launches = simt::device().launches;

  simt::device() = {.free_bytes = 40'000};
  expect_agreement(permutations, {kOnGpu});
  EXPECT_GT(simt::device().launches, 3 * roomy_launches);
}

TEST_F(DeviceFaults, MemoryThatAnotherProgramTakesGivesTheSameSamples) {
  simt::device() = {.free_bytes = 1'000'000, .hidden_bytes = 980'000};
  expect_agreement({"record-biased --n 300 --theta 2", 64, true}, {kOnGpu});
}

TEST_F(DeviceFaults, ASampleThatCannotFitIsRefusedWithItsSize) {
  simt::device() = {.free_bytes = 1'000'000};
  const Request request = on(request_of("record-biased --n 1e6 --theta 2", 1), kOnGpu);
  EXPECT_THAT([&] { sample_objects(request); },
              ThrowsMessage<BadInput>(HasSubstr("one sample needs 8")));
}

TEST_F(DeviceFaults, AFaultInAnyLaunchIsAnError) {
  const Request request =
      on(request_of("record-biased --n 4100 --theta 2 --grid 2 --covariance", 1), kOnGpu);
  run(request);
  for (uint64_t launches = simt::device().launches, failing = 0; failing < launches; ++failing) {
    simt::device() = {.failing_launch = failing};
    EXPECT_THAT([&] { run(request); }, ThrowsMessage<Fault>(HasSubstr("illegal memory access")))
        << failing;
  }
}

TEST_F(DeviceFaults, WrongResultsFailTheReplay) {
  simt::device().corrupts_results = true;
  const Request request = on(request_of("record-biased --n 20 --theta 2", 40), kOnGpu);
  EXPECT_THAT([&] { run(request); },
              ThrowsMessage<CheckFailed>(HasSubstr("cuda and cpu disagree")));
  EXPECT_THROW(sample_objects(request), CheckFailed);
}

TEST_F(DeviceFaults, ASlowDeviceGetsShortLaunchesOfRepackedSamples) {
  simt::device().delay = std::chrono::milliseconds(45);
  expect_agreement({"birth-death --blocks 50,50 --time 4 --stats size --sampler steps", 1},
                   {kOnGpu});
  EXPECT_EQ(simt::device().most_steps, 128);
}

TEST_F(DeviceFaults, AutoTakesTheGpuOnlyForLongJobsThatFit) {
  const std::atomic<bool> at_once = true;
  const auto chosen_for = [&](const std::string& words, uint64_t samples) {
    return run(on(request_of(words, samples), {}), {.stop = &at_once}).sampling.value().backend;
  };
  EXPECT_EQ(chosen_for("record-biased --n 100 --theta 2", 1000), "cpu");
  EXPECT_EQ(chosen_for("record-biased --n 4e9 --theta 2", 1), "cpu");
  EXPECT_EQ(chosen_for("record-biased --n 100 --theta 2", 10'000'000'000), "cuda");
  simt::device().free_bytes = 100;
  EXPECT_EQ(chosen_for("record-biased --n 100 --theta 2", 10'000'000'000), "cpu");
}

}  // namespace
}  // namespace foata::test
