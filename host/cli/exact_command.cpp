#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"
#include "host/driver/exact.hpp"
#include "host/io/exact_text.hpp"
#include "host/io/result_text.hpp"

namespace foata::cli {
namespace {

int answer_exactly(const Arguments& arguments) {
  const Request request = make_request(arguments);
  Report report(arguments);
  const bool in_full = arguments.has("distribution");
  const Result result = exact(request, in_full ? Laws::required : Laws::quick);
  report.deliver(
      [&] { return to_json(result); },
      [&] { return to_text(result) + (in_full ? distribution_tables(result.statistics) : ""); });
  return 0;
}

}  // namespace

Command exact_command() {
  return {.name = "exact",
          .summary = "Exact answers, with no sampling",
          .model = ModelUse::required,
          .options = options(
              {"stats", "json", "output", "plot"},
              {{"distribution", "", "List every probability, even where that takes seconds"}}),
          .examples = {"exact record-biased --n 1e12 --theta 'n^0.5'",
                       "exact record-biased --n 100 --theta 50 --stats first --distribution",
                       "exact record-biased --n 1000 --theta n --grid 50 --plot permuton.png"},
          .run = answer_exactly};
}

}  // namespace foata::cli
