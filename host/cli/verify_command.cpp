#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "foata/core/error.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/long_run.hpp"
#include "host/cli/report.hpp"
#include "host/verify/verify.hpp"

namespace foata::cli {
namespace {

Rigour read_rigour(const Arguments& arguments) {
  Rigour rigour;
  if (const auto text = arguments.text("effort")) {
    rigour.effort = parse_real("effort", *text, {.excludes_least = true, .greatest = 1e6});
  }
  if (const auto text = arguments.text("false-alarm")) {
    rigour.false_alarm = parse_real("false-alarm", *text, {.least = 1e-12, .greatest = 0.5});
  }
  return rigour;
}

void refuse_misplaced_options(const Arguments& arguments) {
  if (!arguments.model.empty() && !arguments.operands.empty()) {
    throw BadInput(fmt::format("verify takes topics or a model, not both {} and '{}'",
                               arguments.model, arguments.operands.front()));
  }
  if (arguments.model.empty() && arguments.has("claim")) {
    throw BadInput(
        "--claim needs a model as the first word, as in `verify uniform --n 100 --claim ...`");
  }
  for (const char* option : {"samples", "time-limit", "target-error"}) {
    if (!arguments.has(option)) continue;
    if (arguments.model.empty()) {
      throw BadInput(fmt::format("--{} goes with --claim; --effort scales the catalogue", option));
    }
    if (arguments.has("effort"))
      throw BadInput(fmt::format("give --effort or --{}, not both", option));
  }
}

int verify_and_report(const Arguments& arguments) {
  refuse_misplaced_options(arguments);
  const Request request = make_request(arguments);
  const Rigour rigour = read_rigour(arguments);
  const bool is_catalogue = arguments.model.empty();
  Report report(arguments);
  const Control& control = report.control(is_catalogue ? "claims" : "samples");
  const Verification verification =
      is_catalogue ? verify_catalogue(request, arguments.operands, rigour, control)
                   : verify_own_claims(request, arguments.texts("claim"), rigour, control);
  report.deliver([&] { return to_json(verification); }, [&] { return to_text(verification); });
  return verification.count(Verdict::fail) > 0 ? kExitCheckFailed : 0;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Check the published claims of a topic, or your own about a model",
      .model = ModelUse::optional,
      .options =
          options({"samples", "seed", "time-limit", "target-error", "backend", "threads", "simd",
                   "json", "output", "plot"},
                  with_long_run_options(
                      {{"claim", "TEXT",
                        "STAT or var(STAT), then =, ~, <, <=, >= or >, then a formula; repeatable"},
                       {"effort", "X", "Multiply the default numbers of samples; 1000 suits a GPU"},
                       {"false-alarm", "P",
                        "The chance that any true claim of the run fails (default: 0.001)"}})),
      .repeatable = {"claim"},
      .operands = "TOPIC",
      .examples = {"verify permutations", "verify markov lists sequences partitions experiments",
                   "verify record-biased --theta 1 --n 1e2..1e6 --claim 'inversions ~ n^2/4'",
                   "verify record-biased --theta 2 --n 100 --claim 'first = (theta+n)/(theta+1)'"},
      .run = verify_and_report};
}

}  // namespace foata::cli
