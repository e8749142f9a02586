// What the CPU back end does only for sizes that are too large for the cases of every back end.
#include "host/driver/job.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

void expect_agreement_on_every_isa(const Case& test_case) {
  std::vector<Execution> executions;
  for (const Isa isa : usable_isas()) {
    executions.push_back({.backend = BackendKind::cpu, .threads = 1, .isa = isa});
  }
  expect_agreement(test_case, executions);
}

TEST(CpuShortcuts, VectorsSumPowersOfEitherSignAndAnyScale) {
  expect_agreement_on_every_isa({"dirichlet --k 3 --alpha 0.05 --stats all", 5001});
  expect_agreement_on_every_isa({"uniform --n 9 --stats g=(records-descents)/7", 5001});
  expect_agreement_on_every_isa({"multinomial --n 1e12 --k 2 --stats all", 5001});
}

TEST(CpuShortcuts, FetchingEarlyChangesNoPermutation) {
  for (const std::string sampler : {"restaurant", "word"}) {
    expect_agreement_on_every_isa(
        {"record-biased --n 200003 --theta 900 --sampler " + sampler, 2, true});
  }
}

TEST(CpuShortcuts, LevelsThatOverlapChangeNoPermutation) {
  // On either side of each new level, and with fewer entries after a pause than are under way.
  for (const int n : {512, 513, 8192, 8193, 65'537, 131'073}) {
    const std::string size = " --n " + std::to_string(n);
    expect_agreement_on_every_isa({"record-biased --theta n/9" + size, 1, true});
    expect_agreement_on_every_isa({"mallows --q 1.01" + size, 1, true});
  }
}

TEST(CpuShortcuts, DoubtsSettledTogetherChangeNoDraw) {
  // At these totals a tile's doubts sometimes overfill a vector. The reference would be slow.
  for (const std::string options : {"1.6e7", "7.6e6+0.3", "1.6e7 --antithetic"}) {
    const Request request = request_of("record-biased --n 200003 --theta " + options, 50);
    const auto outcome = [&](Isa isa) {
      return tallies_of(run(on(request, {.backend = BackendKind::cpu, .threads = 1, .isa = isa})));
    };
    const std::string expected = outcome(Isa::portable);
    for (const Isa isa : usable_isas()) EXPECT_EQ(outcome(isa), expected) << options;
  }
}

TEST(CpuShortcuts, ListsSideBySideOutlastAPause) {
  expect_agreement_on_every_isa({"list --rule transpose --n 33 --zipf 2 --steps 66000", 50});
}

TEST(CpuShortcuts, ALoneSampleIsTheSameWithoutLanes) {
  expect_agreement_on_every_isa({"besq --dimension 1.5 --time 1 --observe 50", 1});
}

TEST(Pilot, PlacesBinsWhateverElseIsMeasured) {
  const auto edges = [](const std::string& statistics) {
    const Result result = run(request_of("dirichlet --k 50 --alpha 0.3 --stats " + statistics, 99));
    return result.statistics.back().sampled.value().histogram.edges;
  };
  EXPECT_FALSE(edges("a=third").empty());
  EXPECT_EQ(edges("a=third"), edges("b=2*largest,smallest,a=third"));
}

TEST(Pilot, IsLeftOutOnlyIfItIsSlowBesideAJobThatNothingKeeps) {
  const auto bin_width = [](uint64_t samples, BinSource bins) {
    const Request request =
        request_of("markov --example mixing --steps 1e6 --stats occupancy", samples);
    return 1U << Job(request, Product::tallies, 0, bins).layout.columns.at(0).shift;
  };
  EXPECT_EQ(bin_width(1, BinSource::own), 1024);
  EXPECT_LT(bin_width(1, BinSource::shared), 64);
  EXPECT_EQ(bin_width(64, BinSource::own), bin_width(1, BinSource::shared));
}

TEST(Pilot, PlacesTheSameBinsOnAnyThreads) {
  const auto bins = [](uint32_t threads) {
    Request request = request_of("markov --example mixing --steps 1e6 --stats occupancy", 1);
    request.execution.threads = threads;
    const Column column = Job(request, Product::tallies, 0).layout.columns.at(0);
    return std::pair(column.first, column.shift);
  };
  EXPECT_GT(bins(1).first, 0);
  EXPECT_EQ(bins(1), bins(3));
}

}  // namespace
}  // namespace foata::test
