#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/cli/report.hpp"
#include "host/sweep/sweep.hpp"

namespace foata::cli {
namespace {

int sweep_and_report(const Arguments& arguments) {
  const SweepRequest request{make_request(arguments), arguments.texts("claim"),
                             arguments.text("correction")};
  Report report(arguments, Report::Forms::json_or_csv);
  const Sweep done = sweep(request, report.control());
  report.deliver([&] { return to_json(done); }, [&] { return to_text(done); },
                 [&] { return to_csv(done); });
  return 0;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Run over lists (1,50,100) or ranges (1e2..1e8, :9 points, :+5, :x2); fit growth",
      .model = ModelUse::required,
      .options = with_estimators(options(
          {"samples", "stats", "seed", "time-limit", "target-error", "backend", "threads", "simd",
           "check", "json", "plot"},
          with_long_run_options(
              {{"output", "FILE", "Save the table as .csv, or everything as .json", 'o'},
               {"claim", "TEXT", "A curve to compare with, such as 'records ~ log(n)'; repeatable"},
               {"correction", "X",
                "Extrapolate in powers of this formula (default: 1/sqrt(n))"}}))),
      .repeatable = {"claim", "versus"},
      .examples = {"sweep record-biased --n 1e2..1e6 --theta 'n^0.5' --stats records",
                   "sweep record-biased --n 100 --theta 1,50,100,500 -o table.csv",
                   "sweep record-biased --n 10..1e5:9 --theta 1,n/2 --plot growth.pdf"},
      .run = sweep_and_report};
}

}  // namespace foata::cli
