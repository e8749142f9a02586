#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/cli/report.hpp"
#include "host/driver/interruption.hpp"
#include "host/variance/side_by_side.hpp"

namespace foata::cli {
namespace {

int compare_and_report(const Arguments& arguments) {
  if (arguments.has("versus") && !arguments.has("estimators"))
    return execute(run_command(), arguments);
  for (const Option& option : with_long_run_options({})) {
    if (arguments.has(option.name))
      throw BadInput("--" + option.name + " goes with one estimator; here each is timed");
  }
  const Request request = make_request(arguments);
  Report report(arguments, Report::Forms::json_or_csv);
  const InterruptionScope while_preparing(report.control());
  const SideBySide done = compare_estimators(request, report.control());
  report.deliver([&] { return to_json(done); }, [&] { return to_text(done); },
                 [&] { return to_csv(done); });
  return 0;
}

}  // namespace

Command compare_command() {
  Command command = run_command();
  command.name = "compare";
  command.summary = "Two settings on common random numbers, or the estimators side by side";
  command.options.push_back(
      {"estimators", "", "Try every estimator, as happens anyway without --versus"});
  command.examples = {"compare record-biased --n 100 --theta 50 --versus theta=51",
                      "compare record-biased --n 100 --theta 50 --stats lis --plot estimators.png"};
  command.run = compare_and_report;
  return command;
}

}  // namespace foata::cli
