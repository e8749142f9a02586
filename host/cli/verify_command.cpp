#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/terminal.hpp"
#include "host/verify/verify.hpp"

namespace foata::cli {
namespace {

int verify_and_report(const Arguments& arguments) {
  const Request request = make_request(arguments);
  Report report(arguments);
  Terminal terminal(report.is_stdout_only(), "claims");
  const Verification verification =
      verify({.topics = arguments.operands, .seed = request.seed, .execution = request.execution},
             terminal.control());
  terminal.erase_bar();
  report.deliver([&] { return to_json(verification); }, [&] { return to_text(verification); });
  return verification.count(Verdict::fail) > 0 ? kExitCheckFailed : 0;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check published claims",
          .options = options({"seed", "backend", "threads", "simd", "json", "output"}),
          .operands = "TOPIC",
          .examples = {"verify permutations"},
          .run = verify_and_report};
}

}  // namespace foata::cli
