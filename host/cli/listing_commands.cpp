// `models` and `devices`: what exists, and what can run it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "host/cli/common_options.hpp"
#include "host/cli/report.hpp"
#include "host/cpu/threaded_backend.hpp"
#include "host/io/table.hpp"
#include "host/models/model.hpp"
#include "kernels/cuda_backend.hpp"

namespace foata::cli {
namespace {

Json model_json(const Model& model) {
  Json json{{"name", model.name}, {"summary", model.summary}, {"example", model.example}};
  for (const ParameterInfo& info : model.parameters) {
    json["parameters"].push_back(
        {{"name", info.name}, {"help", info.describe()}, {"required", info.required}});
  }
  for (const StatisticInfo& info : model.statistics) {
    json["statistics"].push_back(
        {{"name", info.name}, {"help", info.help}, {"default", info.by_default}});
  }
  return json;
}

std::string describe_in_full(const Model& model) {
  Table parameters("<");
  for (const ParameterInfo& info : model.parameters)
    parameters.add({"  --" + info.name, info.describe()});
  Table statistics("<");
  for (const StatisticInfo& info : model.statistics)
    statistics.add({(info.by_default ? "* " : "  ") + info.name, info.help});
  return fmt::format(
      "{}: {}\n\nParameters\n{}\nStatistics (* by default)\n{}\nExample\n  foata run {} {}\n",
      model.name, model.summary, parameters.text(), statistics.text(), model.name, model.example);
}

std::string describe_briefly(const Model& model) {
  std::string text = fmt::format("{}: {}\n  parameters:", model.name, model.summary);
  for (const ParameterInfo& info : model.parameters) text += " --" + info.name;
  text += "\n  statistics:";
  for (const StatisticInfo& info : model.statistics) text += info.by_default ? ' ' + info.name : "";
  return text + " ...\n\n";
}

int list_models(const Arguments& arguments) {
  Json json{{"models", Json::array()}};
  std::string text;
  for (const std::string& name : arguments.operands) {
    json["models"].push_back(model_json(find_model(name)));
    text += (text.empty() ? "" : "\n") + describe_in_full(find_model(name));
  }
  if (arguments.operands.empty()) {
    for (const Model& model : all_models()) {
      json["models"].push_back(model_json(model));
      text += describe_briefly(model);
    }
    text += "`foata models NAME` explains one, with all its statistics.\n";
  }
  Report(arguments).deliver([&] { return json; }, [&] { return text; });
  return 0;
}

int list_devices(const Arguments& arguments) {
  std::vector<std::string_view> isas;
  for (const Isa isa : usable_isas()) isas.push_back(name_of(isa));
  const GpuSurvey& survey = survey_gpus();
  Json json{{"cpu", {{"name", processor_name()}, {"threads", thread_count(0)}, {"simd", isas}}},
            {"cuda", {{"usable", survey.obstacle.empty()}, {"gpus", Json::array()}}}};
  std::string text = fmt::format("cpu   {}, {} threads, runs {}\n", processor_name(),
                                 thread_count(0), fmt::join(isas, ", "));
  for (const GpuInfo& gpu : survey.gpus) {
    const std::string capability = fmt::format("{}.{}", gpu.major, gpu.minor);
    json["cuda"]["gpus"].push_back({{"name", gpu.name},
                                    {"capability", capability},
                                    {"multiprocessors", gpu.multiprocessors},
                                    {"bytes", gpu.bytes}});
    text += fmt::format("cuda  {}, compute capability {}, {} multiprocessors, {} GiB\n", gpu.name,
                        capability, gpu.multiprocessors, gpu.bytes >> 30);
  }
  if (!survey.obstacle.empty()) {
    json["cuda"]["reason"] = survey.obstacle;
    text += fmt::format("cuda  no usable GPU: {}\n", survey.obstacle);
  }
  Report(arguments).deliver([&] { return json; }, [&] { return text; });
  return 0;
}

}  // namespace

Command models_command() {
  return {.name = "models",
          .summary = "List the models, or explain one",
          .options = options({"json"}),
          .operands = "MODEL",
          .examples = {"models record-biased"},
          .run = list_models};
}

Command devices_command() {
  return {.name = "devices",
          .summary = "Show the hardware that can be used, or why it cannot",
          .options = options({"json"}),
          .examples = {"devices"},
          .run = list_devices};
}

}  // namespace foata::cli
