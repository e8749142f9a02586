#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"
#include "host/explore/explore.hpp"

namespace foata::cli {
namespace {

int explore_and_report(const Arguments& arguments) {
  ExploreRequest request{.request = make_request(arguments), .against = arguments.text("against")};
  if (const auto view = arguments.text("view"))
    request.view = static_cast<View>(parse_choice("view", *view, kViewNames));
  Report report(arguments, Report::Forms::json_or_csv);
  const Exploration done = explore(request, report.control());
  report.deliver([&] { return to_json(done); }, [&] { return to_text(done); },
                 [&] { return to_csv(done); });
  return 0;
}

}  // namespace

Command explore_command() {
  return {
      .name = "explore",
      .summary = "Look at the samples one by one: scatter plots, fits and residuals, box plots",
      .model = ModelUse::required,
      .options = options(
          {"stats", "seed", "backend", "threads", "simd", "check", "json", "plot"},
          {{"samples", "N", "How many samples at each point (default: 1000)"},
           {"view", "NAME", "matrix, box, fit, ratio or log-log"},
           {"against", "NAME", "The horizontal axis: a statistic, or a parameter given as a list"},
           {"output", "FILE", "Save a row for each sample as .csv, or everything as .json", 'o'}}),
      .examples = {"explore record-biased --n 100 --theta 1,50 --plot matrix.png",
                   "explore record-biased --n 100 --theta 50 --stats inversions --against records",
                   "explore uniform --n 1e2..1e4 --stats lis --view log-log -o table.csv"},
      .run = explore_and_report};
}

}  // namespace foata::cli
