#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/driver/exact.hpp"
#include "host/io/result_text.hpp"

namespace foata::cli {
namespace {

int answer_exactly(const Arguments& arguments) {
  const Request request = make_request(arguments);
  Report report(arguments);
  const Result result = exact(request);
  report.deliver([&] { return to_json(result); }, [&] { return to_text(result); });
  return 0;
}

}  // namespace

Command exact_command() {
  return {.name = "exact",
          .summary = "Exact answers, with no sampling",
          .model = ModelUse::required,
          .options = options({"stats", "json", "output"}),
          .examples = {"exact record-biased --n 1e12 --theta 'n^0.5'"},
          .run = answer_exactly};
}

}  // namespace foata::cli
