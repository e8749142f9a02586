// Files that releases wrote must open, whole, for ever. Add to tests/stored; never replace a file.
#include <gmock/gmock.h>

#include "foata/core/stream.hpp"
#include "tests/support/long_runs.hpp"

namespace foata::test {
namespace {

class StoredFiles : public LongRunTest {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(FOATA_STORED_FILES)) GTEST_SKIP() << "no tests/stored here";
    ASSERT_EQ(shell("cp '" FOATA_STORED_FILES "'/* .").code, 0);
  }

  // A later release may add members, and work exact values out to other last digits.
  static void expect_within(const Json& stored, const Json& now, const std::string& place) {
    if (stored.is_structured()) {
      if (stored.is_array()) {
        ASSERT_EQ(stored.size(), now.size()) << place;
      }
      for (const auto& member : stored.items()) {
        const Json::json_pointer step('/' + member.key());
        ASSERT_TRUE(now.contains(step)) << place << step.to_string();
        expect_within(member.value(), now[step], place + step.to_string());
      }
    } else if (stored.is_number_float() && now.is_number()) {
      EXPECT_NEAR(stored, now, 1e-9 * (1 + std::abs(stored.get<double>()))) << place;
    } else {
      EXPECT_EQ(stored, now) << place;
    }
  }

  void expect_merge(const std::string& files, const std::string& whole) const {
    expect_within(numbers_of(Json::parse(read(whole))), numbers("foata merge " + files), whole);
  }
};

TEST_F(StoredFiles, GiveBackEveryNumber) {
  expect_merge("result-1.json", "result-1.json");
  expect_merge("checkpoint-1.json", "result-1.json");
  // From before the model had --sampler.
  expect_merge("result-1-aldous.json", "result-1-aldous.json");
  expect_merge("sweep-1.json", "sweep-1.json");
  expect_merge("verify-1.json", "verify-1.json");
}

TEST_F(StoredFiles, ACheckpointResumesUnderItsStreamVersion) {
  const std::string command =
      "foata run record-biased --n 5 --theta 2 --seed 1 --grid 2 --covariance --samples 300 "
      "--stats 'records,inversions,share=first/n'";
  expect_refusal(command + " --checkpoint checkpoint-1.json", {"stream version"});
  const Json resumed = json_of(command + " --backend cpu --checkpoint checkpoint-1-stream-" +
                               std::to_string(kStreamVersion) + ".json");
  EXPECT_EQ(resumed["backend"], "cpu+reference");
  EXPECT_EQ(resumed["tallies"]["statistics"]["share"]["power_sums"],
            json_of(command)["tallies"]["statistics"]["share"]["power_sums"]);
}

TEST_F(StoredFiles, AllCanBeDrawn) {
  for (const std::string& file : files()) {
    const Outcome outcome = shell("foata plot " + file + " -o ../figure.svg");
    EXPECT_EQ(outcome.code, 0) << file << outcome.err;
    EXPECT_THAT(read("../figure.svg"), testing::HasSubstr("</svg>"));
  }
  expect_refusal("foata merge result-1-no-ledger.json", {"no ledger"});
}

}  // namespace
}  // namespace foata::test
