#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/ledger/merge.hpp"

namespace foata::cli {
namespace {

int merge_and_report(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (paths.empty()) throw BadInput("merge needs at least one FILE: a result or a checkpoint");
  Account merged = merge_files(paths);
  const std::string gaps = merged.missing;
  const int code = report_account(std::move(merged), paths.front(), arguments);
  if (!gaps.empty() && arguments.caller == nullptr)
    std::fputs(fmt::format("foata: the result has a gap; missing: {}\n", gaps).c_str(), stderr);
  return code;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the shards of a run, a sweep or a verification; or show a checkpoint",
          .options = options(
              {"json", "plot"},
              {{"output", "FILE", "Save the result as JSON, or a sweep's table as .csv", 'o'}}),
          .operands = "FILE",
          .examples = {"merge part-*.json -o whole.json", "merge job.checkpoint"},
          .run = merge_and_report};
}

}  // namespace foata::cli
