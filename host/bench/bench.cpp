#include "host/bench/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "host/driver/run.hpp"
#include "host/driver/sample.hpp"
#include "host/io/table.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata {
namespace {

struct Discard final : SampleSink {
  void begin(const SampleShape& /*shape*/) override {}
  void write(const Batch& /*batch*/) override {}
};

Sampling execute(const BenchCase& bench_case, const Request& request, const Control& control) {
  Discard sink;
  return bench_case.makes_objects ? sample(request, sink, control)
                                  : run(request, control).sampling.value();
}

Timing check_and_time(const BenchCase& bench_case, const Execution& execution, double seconds,
                      const Control& control) {
  constexpr double kCheckedSeconds = 2e-4;  // on the CPU; the reference takes far longer
  Request request = bench_case.request;
  request.seed = 1;
  request.execution = execution;
  const Job job(request, bench_case.makes_objects ? Product::objects : Product::tallies, 1);
  request.samples = request.check =
      static_cast<uint64_t>(std::clamp(kCheckedSeconds / cpu_seconds_per_sample(job), 4.0, 4096.0));
  execute(bench_case, request, control);

  request.check = 0;
  request.samples.reset();
  request.time_limit = seconds;
  // The batch that a time limit cuts off is lost, so a second run with a fixed count is the one
  // timed.
  uint64_t samples = 0;
  for (; samples == 0 && !control.stop_requested(); *request.time_limit *= 2) {
    const Sampling trial = execute(bench_case, request, control);
    samples = trial.samples - min(trial.samples, trial.checked_on_cpu);
  }
  request.time_limit.reset();
  request.samples = max(samples, uint64_t{1});
  const Sampling sampling = execute(bench_case, request, control);
  return {sampling, static_cast<double>(sampling.samples) * bench_case.elements / sampling.seconds};
}

}  // namespace

BenchReport bench(const std::vector<BenchCase>& cases, const Execution& execution, double seconds,
                  const Control& control) {
  const Stopwatch clock;
  BenchReport report{.gpu_obstacle = survey_gpus().obstacle, .gpu_start_seconds = clock.seconds()};
  std::vector backends{BackendKind::cpu, BackendKind::reference};
  if (report.gpu_obstacle.empty()) backends.insert(backends.begin(), BackendKind::cuda);

  for (BenchCase bench_case : cases) {
    for (const BackendKind backend : backends) {
      Execution on_backend = execution;
      on_backend.backend = backend;
      bench_case.timings.push_back(
          check_and_time(bench_case, on_backend, seconds, {.stop = control.stop}));
    }
    if (control.stop_requested()) break;
    report.cases.push_back(bench_case);
    const auto done = static_cast<double>(report.cases.size());
    if (control.on_progress)
      control.on_progress({done, clock.seconds(), done / static_cast<double>(cases.size())});
  }
  return report;
}

Json to_json(const BenchReport& report) {
  Json json = document_header("foata-bench", 1);
  json["gpu"] = report.gpu_obstacle.empty()
                    ? Json{{"usable", true}, {"start_seconds", report.gpu_start_seconds}}
                    : Json{{"usable", false}, {"reason", report.gpu_obstacle}};
  json["cases"] = Json::array();
  for (const BenchCase& bench_case : report.cases) {
    Json entry{{"name", bench_case.name},
               {"model", bench_case.request.model},
               {"parameters", bench_case.request.parameters},
               {"elements_per_sample", bench_case.elements}};
    for (const auto& [sampling, rate] : bench_case.timings) {
      entry["backends"][sampling.backend] = {{"hardware", sampling.hardware},
                                             {"elements_per_second", rate},
                                             {"samples", sampling.samples},
                                             {"seconds", sampling.seconds},
                                             {"startup_seconds", sampling.startup_seconds},
                                             {"transfer_seconds", sampling.transfer_seconds}};
    }
    json["cases"].push_back(entry);
  }
  return json;
}

std::string to_text(const BenchReport& report) {
  Table table("<<><>");
  table.add({"work", "back end", "rate", "", "x reference", "in all", "start-up", "transfers"});
  std::map<std::string, std::string> hardware;
  for (const BenchCase& bench_case : report.cases) {
    std::string name = bench_case.name;
    for (const auto& [sampling, rate] : bench_case.timings) {
      table.add({std::exchange(name, ""), sampling.backend, fmt::format("{:.2e}", rate),
                 bench_case.elements == 1 ? "samples/s" : "elements/s",
                 fmt::format("{:.1f}", rate / bench_case.timings.back().elements_per_second),
                 format_duration(sampling.seconds), format_duration(sampling.startup_seconds),
                 sampling.transfer_seconds > 0 ? format_duration(sampling.transfer_seconds) : "-"});
      hardware.emplace(sampling.backend, sampling.hardware);
    }
  }
  std::string text = table.text() + "\nEach back end matched the reference before it was timed.\n";
  for (const auto& [backend, description] : hardware)
    text += fmt::format("{}: {}\n", backend, description);
  return text + (report.gpu_obstacle.empty()
                     ? fmt::format("Starting the GPU took {}, once.\n",
                                   format_duration(report.gpu_start_seconds))
                     : fmt::format("cuda was not timed: {}\n", report.gpu_obstacle));
}

}  // namespace foata
