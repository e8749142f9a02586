#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/terminal.hpp"
#include "host/sweep/sweep.hpp"

namespace foata::cli {
namespace {

bool names_csv(const std::string& path) {
  if (boost::iends_with(path, ".csv")) return true;
  if (boost::iends_with(path, ".json") || !std::filesystem::path(path).has_extension())
    return false;
  throw BadInput(fmt::format("--output must end in .csv or .json, not '{}'", path));
}

int sweep_and_report(const Arguments& typed) {
  Arguments arguments = typed;
  const SweepRequest request{make_request(arguments), arguments.texts("claim"),
                             arguments.text("correction")};
  std::optional<OutputFile> table;
  if (const std::string path = arguments.text("output").value_or(""); names_csv(path)) {
    table.emplace(path);
    arguments.options.erase("output");
  }
  Report report(arguments);
  Terminal terminal(report.is_stdout_only() && !table);
  const Sweep done = sweep(request, terminal.control());
  terminal.erase_bar();
  // If the table cannot be saved, the report still shows the work.
  std::exception_ptr failure;
  try {
    if (table) table->write(to_csv(done));
    if (table) table->commit();
  } catch (const Fault&) {
    failure = std::current_exception();
  }
  report.deliver([&] { return to_json(done); }, [&] { return to_text(done); });
  if (failure) std::rethrow_exception(failure);
  return 0;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Run over lists (1,50,100) or ranges (1e2..1e8, :9 points, :+5, :x2); fit growth",
      .model = ModelUse::required,
      .options = options(
          {"samples", "stats", "seed", "time-limit", "target-error", "backend", "threads", "simd",
           "check", "json", "plot"},
          {{"output", "FILE", "Save the table as .csv, or everything as .json", 'o'},
           {"claim", "TEXT", "A curve to compare with, such as 'records ~ log(n)'; repeatable"},
           {"correction", "X", "Extrapolate in powers of this formula (default: 1/sqrt(n))"}}),
      .repeatable = {"claim"},
      .examples = {"sweep record-biased --n 1e2..1e6 --theta 'n^0.5' --stats records",
                   "sweep record-biased --n 100 --theta 1,50,100,500 -o table.csv",
                   "sweep record-biased --n 10..1e5:9 --theta 1,n/2 --plot growth.pdf"},
      .run = sweep_and_report};
}

}  // namespace foata::cli
