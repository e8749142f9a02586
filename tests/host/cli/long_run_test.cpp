// Checkpoints, shards and merges, as a user meets them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>

#include "host/driver/control.hpp"
#include "tests/support/long_runs.hpp"

namespace foata::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kUnseeded = "foata run record-biased --n 40 --theta 3 --threads 1 ";
const std::string kSeeded = kUnseeded + "--seed 5 ";
const std::string kSweep = "foata sweep record-biased --n 10..1000 --theta 1,n/2 --seed 5 ";
const std::string kCatalogue = "foata verify sequences --seed 5 --effort 0.002 ";
const std::string kClaim =
    "foata verify uniform --n 10,20 --seed 5 --samples 3000 --claim 'descents = (n-1)/2' ";

class Shards : public LongRunTest {
 protected:
  void make(const std::string& command, int count) const {
    const Outcome outcome = shell(fmt::format(
        "set -e; for k in $(seq {0}); do {1} --shard $k/{0} -o $k.json; done", count, command));
    ASSERT_EQ(outcome.code, 0) << outcome.err;
  }
};

TEST_F(Shards, InAnyOrderEqualTheSingleJob) {
  for (const std::string& command :
       {kSeeded + "--samples 1e4 --grid 3 --covariance --first-sample 2^32-5000",
        kSeeded + "--samples 2", kSeeded + "--samples 999 --stats 'share=records/n'",
        kSeeded + "--samples 1000 --stratify words --versus theta=4",
        kSweep + "--samples 500 --claim 'records ~ log(n)'", kSweep + "--samples 2", kCatalogue,
        kClaim}) {
    SCOPED_TRACE(command);
    make(command, 3);
    const Json whole = numbers(command);
    EXPECT_EQ(numbers("foata merge 3.json 1.json 2.json"), whole);
    EXPECT_EQ(numbers("foata merge 1.json 3.json -o m.json >&2; foata merge 2.json m.json"), whole);
  }
}

TEST_F(Shards, OfASweepMergeIntoItsTable) {
  make(kSweep + "--samples 100", 2);
  ASSERT_EQ(shell("foata merge 1.json 2.json -o a.csv; " + kSweep + "--samples 100 -o b.csv").code,
            0);
  EXPECT_EQ(read("a.csv"), read("b.csv"));
  expect_refusal(kSweep + "--shard 1/2 -o part.csv", {"--shard", ".json"});
}

TEST_F(Shards, LeaveTheVerdictToTheirMerge) {
  make(kClaim + "--claim 'inversions = n^2/3'", 2);
  EXPECT_EQ(shell("foata merge 1.json 2.json").code, 1);
}

// Hard case 47.
TEST_F(Shards, ThatOverlapOrDifferAreRefusedByName) {
  const std::string other = "foata run record-biased --samples 400 --first-sample 600 ";
  ASSERT_EQ(shell(kSeeded + "--samples 600 -o a.json; " + kSeeded +
                  "--samples 600 --first-sample 400 -o b.json; " + other +
                  "--n 4e1 --theta 6/2 --seed 5 -o c.json; cp c.json copy.json")
                .code,
            0);
  EXPECT_EQ(numbers("foata merge c.json a.json"), numbers(kSeeded + "--samples 1000"));
  expect_refusal("foata merge a.json b.json", {"a.json", "b.json", "overlap", "400 to 599"});
  expect_refusal("foata merge a.json a.json", {"a.json", "twice"});
  expect_refusal("foata merge a.json c.json copy.json", {"'c.json' and 'copy.json' overlap"});
  for (const auto& [options, name] : {std::pair("--n 41 --theta 3 --seed 5", "--n"),
                                      {"--n 40 --theta 3.5 --seed 5", "--theta"},
                                      {"--n 40 --theta 3 --seed 6", "--seed"},
                                      {"--n 40 --theta 3 --seed 5 --grid 2", "--grid"},
                                      {"--n 40 --theta 3 --seed 5 --antithetic", "--antithetic"},
                                      {"--n 40 --theta 3 --seed 5 --stats first", "--stats"}}) {
    expect_refusal(other + options + " -o d.json >/dev/null; foata merge a.json d.json -o e.json",
                   {"a.json", "d.json", name});
  }
  expect_refusal(R"(sed 's/"stream_version": /&9/' c.json >d.json; foata merge a.json d.json)",
                 {"d.json", "stream version"});
  EXPECT_EQ(read("e.json"), "");
}

TEST_F(Shards, GapsAreReportedAndCanBeFilled) {
  make(kSeeded + "--samples 500", 5);
  const Outcome outcome = shell("foata merge 1.json 3.json 4.json -o m.json");
  EXPECT_THAT(outcome.out, HasSubstr("300 samples (PARTIAL: a gap at 100 to 199 and 400 to 499)"));
  EXPECT_THAT(outcome.err, HasSubstr("shards 2 and 5 of 5"));
  const Json merged = Json::parse(read("m.json"));
  EXPECT_EQ(merged["complete"], false);
  EXPECT_EQ(merged["missing"], "shards 2 and 5 of 5");
  EXPECT_EQ(merged["gaps"][1], Json({{"first", "400"}, {"count", "100"}}));
  EXPECT_EQ(numbers(kSeeded + "--samples 500 --extend m.json"), numbers(kSeeded + "--samples 500"));

  for (const std::string& command : {kSweep + "--samples 10", kCatalogue, kClaim}) {
    make(command, 2);
    EXPECT_EQ(json_of("foata merge 2.json")["complete"], false) << command;
  }
}

TEST_F(Shards, BadRequestsAreRefused) {
  expect_refusal(kUnseeded + "--shard 1/2", {"--seed"});
  for (const char* shard : {"0/2", "3/2", "1", "1/", "-1/2", "1/2/3", "a/b", "1/4294967297"})
    expect_refusal(kSeeded + "--shard=" + shard, {"--shard", "K/M"});
  expect_refusal(kSeeded + "--shard 1/2 --target-error 0.1", {"--target-error"});
  expect_refusal("foata merge", {"FILE"});
  expect_refusal(kSweep + "--samples 2 -o s.json >/dev/null; foata merge s.json", {"no ledger"});
  expect_refusal("printf '%0999d' 0 | tr 0 '[' >deep.json; foata merge deep.json", {"nesting"});
}

using Checkpoints = LongRunTest;

TEST_F(Checkpoints, AFinishedJobCanBeExtended) {
  for (const auto& [command, less, more] :
       {std::tuple<std::string, const char*, const char*>(kSeeded, "--samples 700",
                                                          "--samples 2000"),
        {kSweep, "--samples 10", "--samples 300"},
        {"foata verify sequences --seed 5 ", "--effort 0.001", "--effort 0.002"}}) {
    SCOPED_TRACE(command);
    ASSERT_EQ(shell("rm -f c; " + command + less + " --checkpoint c -o r.json").code, 0);
    const Json whole = numbers(command + more);
    EXPECT_EQ(numbers(command + more + " --extend r.json"), whole);
    EXPECT_EQ(numbers(command + more + " --checkpoint c"), whole);
    EXPECT_EQ(numbers("foata merge c"), whole);
    expect_refusal(command + less + " --checkpoint c", {"c: it holds samples 0 to"});
  }
  EXPECT_THAT(files(), ElementsAre("c", "r.json"));
}

TEST_F(Checkpoints, SavedSamplesAreNotDrawnAgain) {
  ASSERT_EQ(shell(kSeeded + "--samples 500 --backend reference --checkpoint c").code, 0);
  const std::string saved = read("c");
  EXPECT_EQ(json_of(kSeeded + "--samples 500 --backend cpu --checkpoint c")["backend"],
            "reference");
  EXPECT_EQ(read("c"), saved);
  EXPECT_EQ(json_of(kSeeded + "--samples 501 --backend cpu --checkpoint c")["backend"],
            "cpu+reference");
}

TEST_F(Checkpoints, AFreshSeedIsKept) {
  const Json first = json_of(kUnseeded + "--samples 10 --checkpoint c");
  EXPECT_EQ(numbers(kUnseeded + "--samples 20 --checkpoint c"),
            numbers(kUnseeded + "--samples 20 --seed " + first["seed"].get<std::string>()));
}

// Hard case 44.
TEST_F(Checkpoints, SignalsSaveAndStop) {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    const Outcome outcome = shell(fmt::format(
        "rm -f c; {}--samples 1e15 --checkpoint c --checkpoint-every 1d --json & {} kill -{} $!; "
        "wait $!",
        kSeeded, await("c"), signal));
    EXPECT_EQ(outcome.code, 128 + signal);
    const Json partial = Json::parse(outcome.out);
    EXPECT_EQ(partial["complete"], false);
    EXPECT_EQ(json_of("foata merge c")["statistics"], partial["statistics"]);
    expect_usable(kSeeded, "c");
  }
}

// Hard case 45. Each kill falls at a random share of the time that the job takes, most of which
// goes on saving.
TEST_F(Checkpoints, AHundredKillsChangeNothing) {
  std::mt19937_64 random(3);
  for (const std::string& job :
       {kSeeded + "--samples 4e5", kSweep + "--samples 2000 --threads 1"}) {
    const std::string command = job + " --checkpoint c --checkpoint-every 1e-6";
    const Json whole = numbers(job);
    const Stopwatch clock;
    ASSERT_EQ(shell("rm -f c; " + command).code, 0);
    std::uniform_real_distribution moment(1e-4, clock.seconds());
    int cut_short = 0;
    for (int kill = 0; kill < 50; ++kill) {
      const Outcome outcome =
          shell(fmt::format("rm c; timeout --foreground -s KILL {:f} {}", moment(random), command));
      cut_short += outcome.code != 0 && !read("c").empty();
      ASSERT_EQ(numbers(command), whole) << command << ", kill " << kill;
      ASSERT_THAT(files(), ElementsAre("c"));
    }
    EXPECT_GT(cut_short, 0);
  }
}

// Hard case 45.
TEST_F(Checkpoints, OneThatIsDamagedOrOfAnotherJobIsRefusedAndLeftAsItIs) {
  ASSERT_EQ(shell(kSeeded + "--samples 100 --checkpoint good -o result.json").code, 0);
  const auto expect_left = [&](const std::string& making, const std::string& command,
                               const std::string& cause) {
    ASSERT_EQ(shell(making + " >c").code, 0);
    const std::string before = read("c");
    expect_refusal(command + " --checkpoint c", {"c", cause});
    EXPECT_EQ(read("c"), before);
  };
  expect_left("head -c 900 good", kSeeded, "cut short");
  expect_left("true", kSeeded, "empty");
  expect_left(R"(sed 's/"cells": "/&1/' good)", kSeeded, "altered");
  expect_left(R"(sed '3s/1/2/' good)", kSeeded, "version '2'");
  expect_left("cat result.json", kSeeded, "--extend");
  expect_left("cat good", "foata run record-biased --n 40 --theta 4 --seed 5", "--theta");
  expect_left("cat good", "foata run uniform --n 40 --seed 5", "model");
  expect_left("cat good", kUnseeded + "--seed 6", "--seed");
  expect_left("cat good", kSeeded + "--shard 1/2", "--shard");
  expect_left("cat good", kSweep, "command");

  expect_left(R"(sed 's/"stream_version": .*/"stream_version": 0,/' good)", kSeeded,
              "stream version");
  const Json older = json_of("foata merge c");
  EXPECT_EQ(older["stream_version"], 0);
  EXPECT_EQ(older["statistics"], Json::parse(read("result.json"))["statistics"]);
}

TEST_F(Checkpoints, AChangedInputIsNoticed) {
  const std::string chain = "foata run markov --matrix m.csv --steps 9 --seed 1 --samples 50 ";
  write("m.csv", "0.5,0.5\n0.2,0.8\n");
  ASSERT_EQ(shell(chain + "--checkpoint c; " + chain + "--shard 1/2 -o 1.json").code, 0);
  write("m.csv", "0.5,0.5\n0.3,0.7\n");
  ASSERT_EQ(shell(chain + "--shard 2/2 -o 2.json").code, 0);
  expect_refusal(chain + "--checkpoint c", {"m.csv", "changed"});
  expect_refusal("foata merge 1.json 2.json", {"1.json", "2.json", "m.csv"});
  expect_refusal("foata merge 1.json", {"m.csv", "changed"});
  expect_refusal("rm m.csv; foata merge 1.json", {"m.csv", "needed"});
}

// Hard case 46.
TEST_F(Checkpoints, AFullDiskLosesNoEarlierFile) {
  const std::string command = kSeeded + "--checkpoint c -o r.json ";
  ASSERT_EQ(shell(command + "--samples 100").code, 0);
  const std::array earlier{read("c"), read("r.json")};
  for (const char* more : {"--samples 200", "--samples 1e15 --checkpoint-every 1ms"}) {
    const Outcome outcome = shell("(ulimit -f 1; " + command + more + ") | cat");
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write 'c'"));
    EXPECT_THAT(earlier, ElementsAre(read("c"), read("r.json")));
    EXPECT_THAT(files(), ElementsAre("c", "r.json"));
  }
}

TEST_F(Checkpoints, BadPlacesAreFoundBeforeSampling) {
  const std::string endless = kSeeded + "--samples 1e15 ";
  expect_refusal(endless + "--checkpoint absent/c", {"absent/c"});
  expect_refusal(endless + "--checkpoint /dev/null", {"regular file"});
  expect_refusal(endless + "--checkpoint c -o ./c", {"different files"});
  expect_refusal(endless + "--checkpoint-every 5", {"--checkpoint"});
  expect_refusal(endless + "--checkpoint c --stats none", {"--stats"});
  EXPECT_THAT(files(), ElementsAre());
  expect_refusal(endless + "--checkpoint c >/dev/null & " + await("c") + endless +
                     "--checkpoint c; code=$?; kill $!; wait; exit $code",
                 {"another process"});
}

}  // namespace
}  // namespace foata::test
