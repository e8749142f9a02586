#include <nlohmann/json.hpp>

#include "host/bench/bench.hpp"
#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"

namespace foata::cli {
namespace {

int run_bench(const Arguments& arguments) {
  const Execution execution = make_request(arguments).execution;
  const double seconds = parse_real("seconds", arguments.text("seconds").value_or("0.25"),
                                    {.excludes_least = true, .greatest = 600});
  Report report(arguments);
  const BenchReport timings = bench(arguments.has("all") ? all_cases() : standard_cases(),
                                    execution, seconds, report.control("cases"));
  report.deliver([&] { return to_json(timings); }, [&] { return to_text(timings); });
  return 0;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time the GPU against the CPU against the reference",
          .options = options({"threads", "simd", "json", "output", "plot"},
                             {{"all", "", "Also time every model, and every group of statistics"},
                              {"seconds", "T", "The length of each timing (default: 0.25)"}}),
          .examples = {"bench", "bench --all --seconds 0.05 --plot speed.pdf",
                       "bench --threads 1 --seconds 1 --json"},
          .run = run_bench};
}

}  // namespace foata::cli
