// Comparing a job that was cut up with the same job in one piece.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace foata::test {

// A document less what tells where and how its samples were drawn.
inline Json numbers_of(Json document) {
  for (const char* member : {"program", "backend", "backend_reason", "hardware", "seconds",
                             "seconds_on", "checked", "ledger"}) {
    document.erase(member);
  }
  if (document.contains("points")) {
    for (Json& point : document["points"]) point = numbers_of(point);
  }
  return document;
}

class LongRunTest : public ProgramTest {
 protected:
  Json numbers(const std::string& command) const { return numbers_of(json_of(command)); }

  // A shell loop that waits until a checkpoint holds samples. It gives up after a minute.
  static std::string await(const std::string& checkpoint) {
    return "for i in $(seq 6000); do grep -qs '\"samples\": \\[$' " + checkpoint +
           " && break; sleep 0.01; done; ";
  }

  // Expects an endless job's checkpoint to hold its first samples, and to go on from them.
  void expect_usable(const std::string& command, const std::string& checkpoint) const {
    const Json saved = numbers("foata merge " + checkpoint);
    const auto samples = saved["samples"].get<uint64_t>();
    ASSERT_GT(samples, 0);
    EXPECT_EQ(saved["complete"], false);
    const std::string further = command + " --samples " + std::to_string(samples + 1000);
    EXPECT_EQ(numbers(further + " --checkpoint " + checkpoint), numbers(further));
  }
};

}  // namespace foata::test
