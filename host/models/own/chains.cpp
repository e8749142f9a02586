#include "host/models/own/chains.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace foata {
namespace {

struct NoTheory final : ProcessTheory {
  std::optional<Moments> moments(std::string_view /*statistic*/) const override { return {}; }
  std::vector<double> course(std::string_view /*statistic*/,
                             std::span<const double> /*times*/) const override {
    return {};
  }
};

}  // namespace

std::vector<Model>& own_models() {
  static std::vector<Model> models;
  return models;
}

Model OwnChainExperiment::declare(Model model, std::span<const Parameter> parameters,
                                  std::span<const Coordinate> state) {
  std::vector<ParameterInfo> own;
  for (const Parameter& each : parameters) {
    ParameterInfo info{.name = each.name,
                       .help = each.help,
                       .kind = RealRange{each.least, false, each.greatest},
                       .required = true};
    const auto whole = [](double limit) {
      return static_cast<uint64_t>(std::clamp(limit, 0.0, 0x1p53));
    };
    if (each.is_whole) info.kind = ParameterInfo::Count{whole(each.least), whole(each.greatest)};
    own.push_back(info);
    model.example +=
        fmt::format("--{} {} ", each.name, std::clamp(10.0, each.least, each.greatest));
  }
  own.push_back({.name = "steps",
                 .help = "The length of a trajectory",
                 .kind = ParameterInfo::Count{1, kMaxSteps},
                 .required = true});
  model.example += "--steps 100";
  model.parameters = process_parameters(own);
  for (const Coordinate& each : state) model.statistics.push_back({each.name, each.help, true});
  return model;
}

OwnChainExperiment::OwnChainExperiment(const Parameters& parameters,
                                       std::span<const Coordinate> state, double bound)
    : ProcessExperiment(parameters), coordinates_(state.size()) {
  std::vector<Measure> measures;
  for (const Coordinate& each : state) {
    measures.push_back({each.name, fmt::format("mean of {}", each.name),
                        ValueRange::of_reals(-kInfinity, kInfinity), bound});
  }
  describe(std::move(measures), {"step"});
}

const ProcessTheory& OwnChainExperiment::theory() const {
  static const NoTheory none;
  return none;
}

ObjectFormat OwnChainExperiment::state_format() const {
  return {.words = 2 * coordinates_, .column_prefix = "x", .reals = true};
}

}  // namespace foata
