#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/cli/report.hpp"
#include "host/driver/interruption.hpp"
#include "host/driver/run.hpp"
#include "host/io/result_text.hpp"

namespace foata::cli {
namespace {

int run_and_report(const Arguments& arguments) {
  const Request request = make_request(arguments);
  Report report(arguments);
  const InterruptionScope while_preparing(report.control());
  const Result result = run(request, report.control());
  report.deliver([&] { return to_json(result); }, [&] { return to_text(result); });
  return 0;
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Simulate, and show each statistic beside its exact value",
      .model = ModelUse::required,
      .options = with_estimators(
          options({"samples", "stats", "covariance", "seed", "first-sample", "time-limit",
                   "target-error", "backend", "threads", "simd", "check", "json", "output", "plot"},
                  with_long_run_options({}))),
      .repeatable = {"versus"},
      .examples =
          {"run record-biased --n 100 --theta 50 --samples 1e8",
           "run record-biased --n 1e5 --theta '0.5*n' --samples 1e4 --grid 64 --plot permuton.png",
           "run record-biased --n 1000 --theta 2 --target-error 0.1% -o result.json"},
      .run = run_and_report};
}

}  // namespace foata::cli
