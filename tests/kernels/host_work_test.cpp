// Passes on the host, under the cpu and the cuda back end.
#include "host/models/host_work.hpp"

#include <gmock/gmock.h>

#include "foata/core/error.hpp"
#include "host/cpu/cpu_backend.hpp"
#include "host/cpu/threaded_backend.hpp"
#include "host/driver/job.hpp"
#include "host/tally/tally.hpp"
#include "kernels/cuda_backend.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

constexpr uint64_t kSamples = 70;

class HostWorkOn : public testing::TestWithParam<BackendKind>, Watcher {
 protected:
  void SetUp() override {
    if (GetParam() == BackendKind::cuda && !survey_gpus().obstacle.empty())
      GTEST_SKIP() << "no usable GPU: " << survey_gpus().obstacle;
  }

  // The worker reads `records` and a permutation of 9, and reports a second column.
  std::optional<Batch> run_with(const HostWorker& worker) {
    const Demand demand{.statistics = {"records", "own"}, .objects = true};
    Plan plan = setting_.experiment->plan({.statistics = {"records"}, .objects = true});
    add_host_pass(plan, demand,
                  {[worker] { return HostWorker(worker); },
                   1e4,
                   {"unwanted", "own"},
                   {"records"},
                   ObjectUse::reads});
    const Work work{
        .seed = 7, .samples = kSamples, .layout = &layout_, .tallies = true, .values = true};
    backend_ = GetParam() == BackendKind::cuda ? make_cuda_backend(plan, work, thread_count(0))
                                               : make_cpu_backend(plan, work, {});
    backend_->start({1000, kSamples});
    return backend_->finish(*this);
  }

  const TallyLayout& layout() const { return layout_; }

 private:
  bool should_stop() const override { return false; }
  void report(double /*share_of_batch*/) override {}

  Setting setting_{request_of("record-biased --n 9 --theta 2", kSamples), Use::sampling};
  TallyLayout layout_{{choose_bins({0, 99}, {}), choose_bins({0, 99}, {})}, true, 0};
  std::unique_ptr<Backend> backend_;
};

TEST_P(HostWorkOn, ReadsValuesAndObjectsAndIsTallied) {
  const Batch batch = run_with([](const HostSample& sample) {
                        uint64_t records = 0;
                        for (uint32_t top = 0; const uint32_t value : sample.object)
                          records += value > std::exchange(top, max(top, value));
                        sample.values[1] = records + 10 * sample.operands[0];
                      }).value();
  for (uint64_t s = 0; s < kSamples; ++s)
    ASSERT_EQ(batch.values[kSamples + s], 11 * batch.values[s]);
  std::vector<uint64_t> cells(layout().cells);
  tally_values(layout(), batch.values, kSamples, kSamples, cells.data());
  EXPECT_THAT(cells, testing::ElementsAreArray(batch.cells, cells.size()));
}

TEST_P(HostWorkOn, NamesTheSampleThatThrows) {
  const HostWorker worker = [](const HostSample& sample) {
    if (sample.stream.sample_low == 1033) throw std::domain_error("not a number");
  };
  EXPECT_THAT(
      [&] { run_with(worker); },
      testing::ThrowsMessage<Fault>(testing::StartsWith("sample 1033 of seed 7: not a number")));
}

INSTANTIATE_TEST_SUITE_P(Backends, HostWorkOn,
                         testing::Values(BackendKind::cpu, BackendKind::cuda));

}  // namespace
}  // namespace foata::test
