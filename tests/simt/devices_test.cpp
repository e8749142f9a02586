// Several devices in one process, and what a checkpoint keeps when one fails.
#include <cuda_runtime_api.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <future>

#include "foata/core/error.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/checkpoint.hpp"
#include "host/ledger/ledger.hpp"
#include "host/sweep/sweep.hpp"
#include "kernels/cuda_backend.hpp"
#include "tests/simt/device.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Execution kOnGpus{.backend = BackendKind::cuda};

const Request kRequest = request_of("record-biased --n 12 --theta 2 --covariance", 9000);

int current_device() {
  int device = -1;
  cudaGetDevice(&device);
  return device;
}

// They run with one device, and again with several.
class Devices : public testing::Test {
 protected:
  void SetUp() override { repair(); }
  void TearDown() override {
    for (int k = 0; k < simt::device_count(); ++k) EXPECT_EQ(simt::device(k).allocated_bytes, 0);
    repair();
    std::remove(path.c_str());
  }

  static void repair() {
    for (int k = 0; k < simt::kMostDevices; ++k) simt::device(k) = {};
  }
  static simt::Device& last_device() { return simt::device(simt::device_count() - 1); }

  Result run_with_checkpoint(const Request& request) const {
    Checkpoint checkpoint(path, 1e-9);
    Ledger ledger(checkpoint.exists() ? read_account(path).account : Account{}, path,
                  Ledger::State::open, &checkpoint);
    return run(request, {.ledger = &ledger});
  }

  const std::string path = testing::TempDir() + "foata-devices-" + std::to_string(getpid());
};

TEST_F(Devices, AllTakeAShareOfOneRun) {
  const Result result = run(on(kRequest, kOnGpus));
  EXPECT_EQ(tallies_of(result), tallies_of(run(kRequest)));
  for (int k = 0; k < simt::device_count(); ++k) EXPECT_GT(simt::device(k).launches, 4) << k;
  EXPECT_EQ(result.sampling.value().hardware,
            simt::device_count() == 1 ? "simulated device" : "3 x simulated device");
}

// Hard case 49.
TEST_F(Devices, OneThatIsShortOfMemoryChangesNothing) {
  const Request request = request_of("record-biased --n 600 --theta 2 --stats lis", 90);
  last_device().free_bytes = 300'000;
  EXPECT_EQ(tallies_of(run(on(request, kOnGpus))), tallies_of(run(request)));
}

// Hard case 49.
TEST_F(Devices, AFaultIsAnErrorAndTheCheckpointIsKept) {
  Request request = on(request_of("record-biased --n 12 --theta 2", 1'000'000), kOnGpus);
  request.execution.largest_batch = 500;
  simt::device().failing_launch = 6;
  EXPECT_THAT([&] { run_with_checkpoint(request); },
              ThrowsMessage<Fault>(HasSubstr("illegal memory access")));
  const SampleSet kept = read_account(path).account.runs.begin()->second.samples;
  EXPECT_GT(kept.count(), 0);
  EXPECT_EQ(kept.hull(), (SampleRange{0, kept.count()}));

  repair();
  request.samples = kept.count() + 700;
  EXPECT_EQ(tallies_of(run_with_checkpoint(request)), tallies_of(run(on(request, {}))));
}

TEST_F(Devices, WrongResultsFromAnyOneNeverReachTheCheckpoint) {
  last_device().corrupts_results = true;
  EXPECT_THROW(run_with_checkpoint(on(kRequest, kOnGpus)), CheckFailed);
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(Devices, OneThatIsTakenIsNamed) {
  survey_gpus();
  last_device().is_taken = true;
  EXPECT_THAT(
      [] { run(on(kRequest, kOnGpus)); },
      ThrowsMessage<BadInput>(HasSubstr("GPU " + std::to_string(simt::device_count() - 1))));
}

TEST_F(Devices, AutoTakesThemAllForALongJob) {
  Request request = on(request_of("record-biased --n 12 --theta 2", 100'000'000'000'000), {});
  std::atomic<bool> stop = false;
  const auto stop_once_started = [&](const Progress& progress) { stop = progress.samples > 0; };
  EXPECT_EQ(run(request, {&stop, stop_once_started}).sampling.value().backend, "cuda");
  EXPECT_GT(last_device().launches, 0);
}

TEST_F(Devices, TheSmallPointsOfASweepGiveTheSameTable) {
  const Request request = request_of("record-biased --n 10..17 --theta 2", 100);
  EXPECT_EQ(to_csv(sweep({on(request, {.backend = BackendKind::cuda, .threads = 3})})),
            to_csv(sweep({request})));
}

TEST_F(Devices, HostPassesCovariancesAndRepackingCombine) {
  const Request request = request_of(
      "birth-death --blocks 2,3 --time 9 --observe 3 --stats size,events,twice=2*size --covariance",
      900);
  EXPECT_EQ(tallies_of(run(on(request, kOnGpus))), tallies_of(run(request)));
}

TEST_F(Devices, SamplesStayOnTheFirstWhicheverThreadAsks) {
  const Request request = request_of("up-down --blocks 2,3,5 --steps 9", 40);
  const Control control;
  SampleStream stream(on(request, kOnGpus), control, SampleStream::Place::device);
  const auto draw_after_a_change_of_device = [&] {
    const int last = simt::device_count() - 1;
    const uint64_t row_bytes = stream.shape().row_bytes();
    cudaSetDevice(last);
    const auto array = make_device_array(40 * row_bytes);
    stream.draw(40, [&](const Batch& batch) {
      copy_on_device(array.get() + batch.range.first * row_bytes, batch.objects,
                     batch.range.count * row_bytes);
    });
    EXPECT_EQ(current_device(), last);
    const auto* words = reinterpret_cast<const uint32_t*>(array.get());
    return std::vector(words, words + 40 * stream.shape().object.words);
  };
  EXPECT_EQ(std::async(std::launch::async, draw_after_a_change_of_device).get(),
            sample_objects(request).words);
}

TEST_F(Devices, TheCallerKeepsItsCurrentOneEvenAfterAFault) {
  const int last = simt::device_count() - 1;
  const Request request = on(request_of("record-biased --n 12 --theta 2", 100),
                             {.backend = BackendKind::cuda, .gpu = 0});
  cudaSetDevice(last);
  run(request);
  EXPECT_GT(simt::device().launches, 0);
  EXPECT_EQ(current_device(), last);
  simt::device().failing_launch = simt::device().launches;
  EXPECT_THROW(run(request), Fault);
  EXPECT_EQ(current_device(), last);
  cudaSetDevice(0);
}

// In a process of its own, since it must come before the survey.
TEST_F(Devices, ARankKeepsToItsOwn) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run_as_rank_four = [] {
    confine_to_gpu(4);
    const int own = 4 % simt::device_count();
    for (int k = 0; k < simt::device_count(); ++k) simt::device(k).is_taken = k != own;
    run(on(request_of("record-biased --n 12 --theta 2", 10), kOnGpus));
    std::_Exit(simt::device(own).launches > 0 ? 0 : 1);
  };
  EXPECT_EXIT(run_as_rank_four(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace foata::test
