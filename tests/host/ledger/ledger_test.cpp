#include "host/ledger/ledger.hpp"

#include <gmock/gmock.h>

#include <bitset>
#include <random>

#include "foata/core/error.hpp"
#include "host/io/read/source.hpp"
#include "host/ledger/account_json.hpp"
#include "host/ledger/cell_text.hpp"
#include "host/ledger/checksum.hpp"
#include "host/ledger/merge.hpp"
#include "host/request/shard.hpp"
#include "tests/support/agreement.hpp"

namespace foata::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr uint64_t kLast = ~uint64_t{0};

using Bits = std::bitset<64>;

Bits bits_in(const std::vector<SampleRange>& ranges) {
  Bits bits;
  for (const auto [first, count] : ranges) {
    for (uint64_t k = 0; k < count; ++k) bits.set(first + k);
  }
  return bits;
}

TEST(SampleSet, BehavesAsASetOfIndices) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    SampleSet set;
    Bits bits;
    for (int step = 0; step < 12; ++step) {
      const SampleRange range{random() % 56, random() % 8};
      const Bits added = bits_in({range});
      EXPECT_EQ(bits_in(set.missing_from(range)), added & ~bits);
      EXPECT_EQ(set.overlap(SampleSet(range)).has_value(), (added & bits).any());
      set.add(range);
      bits |= added;
      ASSERT_EQ(bits_in(set.ranges()), bits);
      EXPECT_EQ(set.count(), bits.count());
      EXPECT_EQ(set.ranges().size(), (bits & ~(bits << 1)).count());
    }
  }
}

TEST(SampleSet, ReachesTheLastIndex) {
  SampleSet set({kLast - 4, 5});
  EXPECT_EQ(describe_ranges(set.missing_from({1, kLast})), "1 to 18446744073709551610");
  EXPECT_THROW(set.add(SampleRange{kLast, 2}), BadInput);
  EXPECT_THROW(set.add(SampleRange{0, kLast}), BadInput);
}

TEST(ShareOf, CoversTheSamplesInWholeUnits) {
  for (const SampleRange whole : {SampleRange{32, 1600}, {0, 16}, {16, kLast - 15}}) {
    uint64_t next = whole.first;
    for (uint32_t index = 0; index < 7; ++index) {
      const SampleRange share = share_of(whole, {index, 7}, 16);
      EXPECT_EQ(share.first, next);
      EXPECT_EQ(share.count % 16, 0);
      EXPECT_LE(share.count, whole.count / 7 + 16);
      next += share.count;
    }
    EXPECT_EQ(next, whole.first + whole.count);
  }
}

TEST(Checksum, GivesTheCheckValueOfCrc64Xz) {
  EXPECT_EQ(checksum_of({"1234", "56789"}), "995dc9bbdf1939fa");
}

TEST(CellText, MergesAsTalliesDo) {
  const TallyLayout layout({Column{.bins = 5}, Column{.bins = 9}}, true, 10);
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    std::array parts{Tally(layout), Tally(layout)};
    Tally expected(layout);
    for (uint64_t k = 0; k < layout.cells; ++k) {
      for (Tally& part : parts)
        part.cells[k] = random() % 3 == 0 ? Uint128{random()} << random() % 63 : 0;
      const Uint128 x = parts[0].cells[k];
      const Uint128 y = parts[1].cells[k];
      expected.cells[k] = k < layout.maximum_cells ? std::max(x, y) : x + y;
    }
    Tally sum(layout);
    for (const Tally& part : parts) add_cell_text(layout, cell_text(part.cells), sum);
    EXPECT_TRUE(sum == expected);
    EXPECT_EQ(merge_cell_texts(cell_text(parts[0].cells), cell_text(parts[1].cells),
                               layout.maximum_cells),
              cell_text(expected.cells));
  }
}

TEST(CellText, RefusesWhatIsMalformedAndNeverSpellsOutZeros) {
  const std::string largest = "340282366920938463463374607431768211455";
  EXPECT_EQ(merge_cell_texts(largest + " 0*999999999999", "0*1000000000000", 0),
            largest + " 0*999999999999");
  for (const char* text : {"1 2", "1 2 3 4", "1  2 3", "1,2,3", "0*0 1 2 3", "1*3", "-1 2 3", "0*",
                           "0*99999999999999999999", "340282366920938463463374607431768211456 0 0"})
    EXPECT_THROW(merge_cell_texts(text, "0*3", 0), BadInput) << text;
}

// Runs a request over an account, and returns the account as a file would hold it.
Source saved(const std::string& name, const Request& request, Account account = {}) {
  Ledger ledger(std::move(account), name, Ledger::State::open);
  run(request, {.ledger = &ledger});
  return {name, checkpoint_text(ledger.account())};
}

Account merged(const std::vector<Source>& files) {
  const LentSources lent(files);
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const Source& file : files) names.push_back(file.name);
  return merge_files(names);
}

Result result_of(const Request& request, Account account, Ledger::State state) {
  Ledger ledger(std::move(account), "saved", state);
  return run(request, {.ledger = &ledger});
}

Request shard_of(Request request, uint32_t index, uint32_t count) {
  request.shard = {index, count};
  return request;
}

std::vector<Case> tallied_cases() {
  std::vector<Case> cases = all_cases();
  std::erase_if(cases, [](const Case& each) { return each.objects; });
  return cases;
}

// Hard case 14.
TEST(EveryModel, ShardsThatAreMergedAndThenExtendedEqualOneRun) {
  for (const Case& each : tallied_cases()) {
    SCOPED_TRACE(testing::PrintToString(each));
    const Request request =
        on(request_of(each.words, each.samples), {.backend = BackendKind::cpu, .threads = 1});
    const Account with_gap =
        merged({saved("4", shard_of(request, 3, 4)), saved("2", shard_of(request, 1, 4))});
    EXPECT_TRUE(tallies_of(result_of(request, with_gap, Ledger::State::open)) ==
                tallies_of(run(request)));
  }
}

const Request kRequest = request_of("record-biased --n 300 --theta 2 --stats inversions", 400);

TEST(Ledger, AClosedOneReportsItsGapsAndDrawsNothing) {
  const Sampling sampling =
      result_of(kRequest, merged({saved("2", shard_of(kRequest, 1, 4))}), Ledger::State::closed)
          .sampling.value();
  EXPECT_EQ(sampling.samples, 100);
  EXPECT_EQ(describe_ranges(sampling.gaps), "0 to 99 and 200 to 399");
}

TEST(Ledger, ARunGoesOnInTheBinsThatWereStored) {
  Account account = merged({saved("1", shard_of(kRequest, 0, 1000))});
  RunRecord& empty = account.runs.begin()->second;
  empty.bins = {{.first = 0, .shift = 12, .bins = 11}};
  empty.cells = cell_text(Tally(TallyLayout(empty.bins, false, 0)).cells);
  const Source coarse = saved("coarse", shard_of(kRequest, 0, 2), account);
  const Summary summary =
      result_of(kRequest, merged({coarse}), Ledger::State::open).statistics[0].sampled.value();
  EXPECT_EQ(summary.histogram.width, 4096);
  EXPECT_EQ(summary.power_sums, run(kRequest).statistics[0].sampled.value().power_sums);

  // Hard case 47.
  const auto merge_with_fine = [&] { merged({coarse, saved("fine", shard_of(kRequest, 1, 2))}); };
  EXPECT_THAT(merge_with_fine,
              ThrowsMessage<BadInput>(HasSubstr("'coarse' and 'fine' differ in the bins")));
}

TEST(Ledger, RefusesATallyThatDoesNotAddUp) {
  Account account = merged({saved("1", kRequest)});
  account.runs.begin()->second.samples = SampleSet({0, 399});
  EXPECT_THAT([&] { result_of(kRequest, account, Ledger::State::closed); },
              ThrowsMessage<BadInput>(HasSubstr("do not add up")));
}

TEST(Ledger, ATargetErrorEndsWhereItWouldHaveWithoutStops) {
  Request request = request_of("record-biased --n 30 --theta 2 --stats lis", kLast);
  request.target_error = TargetError{0.01};
  const Result whole = run(request);
  ASSERT_GT(whole.sampling.value().samples, 16'000);
  Account account;
  for (const uint64_t bound : {700U, 1000U, 5000U, 16'000U}) {
    request.samples = bound;
    account = merged({saved("part", request, account)});
  }
  request.samples = kLast;
  EXPECT_EQ(tallies_of(result_of(request, account, Ledger::State::open)), tallies_of(whole));
}

TEST(Ledger, EveryChangedByteAndEveryCutIsNoticed) {
  const Source file = saved("file", request_of("record-biased --n 3 --theta 2 --stats first", 9));
  const std::size_t stream_digit = file.bytes.find("\"stream_version\": ") + 18;
  for (std::size_t k = 0; k + 1 < file.bytes.size(); ++k) {
    Source altered = file;
    altered.bytes[k] ^= 1;
    // Another stream version can be read; it is only never resumed.
    if (k != stream_digit) {
      EXPECT_THROW(merged({altered}), BadInput) << k;
    }
    EXPECT_THROW(merged({{"cut", file.bytes.substr(0, k)}}), BadInput) << k;
  }
}

}  // namespace
}  // namespace foata::test
