#include "foata/models/partitions/besq.hpp"

#include <fmt/format.h>

#include <cmath>

#include "foata/core/error.hpp"
#include "host/models/partitions/diffusion_steps.hpp"
#include "host/models/partitions/models.hpp"
#include "host/reference/partitions/diffusions.hpp"

namespace foata {
namespace {

// In place of a --time that is left out. It is the end of a heavy tail's histogram.
constexpr double kLongRun = 0x1p64;

BesqLaw law_of(const Parameters& parameters) {
  const double dimension = parameters.real("dimension");
  const bool reflects = parameters.has("reflect");
  if (reflects && dimension <= 0) {
    throw BadInput(fmt::format("--reflect needs a positive --dimension, not {}", dimension));
  }
  if (!parameters.has("time") && dimension >= 2) {
    throw BadInput("--time is required from --dimension 2 on, where a path never reaches 0");
  }
  for (const char* option : {"steps", "observe", "path"}) {
    if (parameters.has(option) && !parameters.has("time")) {
      throw BadInput(fmt::format("--{} needs --time", option));
    }
  }
  return {dimension, parameters.real("start"), dimension < 2 && !reflects};
}

class BesqExperiment final : public ProcessExperiment {
 public:
  explicit BesqExperiment(const Parameters& parameters)
      : ProcessExperiment(parameters, diffusion_schedule(parameters)),
        law_(law_of(parameters)),
        has_time_(parameters.has("time")),
        horizon_(has_time_ ? parameters.real("time") : kLongRun),
        length_(horizon_ / static_cast<double>(schedule().steps)),
        theory_(law_, has_time_ ? std::optional(horizon_) : std::nullopt, length_) {
    const double spread = (std::sqrt(std::max(law_.dimension, 0.0)) + 12) * std::sqrt(horizon_);
    describe({{"value", "Mean value at each time", ValueRange::of_reals(0, kInfinity),
               std::pow(std::sqrt(law_.start) + spread, 2)},
              {"absorbed", "Probability of having been absorbed", {0, 1}},
              passage_measure("lifetime", "Probability of having reached 0", horizon_)},
             {"time s of the Bessel process", length_});
  }

  const ProcessTheory& theory() const override { return theory_; }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (has_time_) return {};
    return {{"lifetime"}};
  }

  ValueRange range_of(std::string_view statistic) const override {
    if (statistic != "lifetime" && !has_time_) {
      throw BadInput(fmt::format("{} needs --time", statistic));
    }
    if (statistic == "lifetime" && law_.dimension >= 2) {
      throw BadInput("lifetime needs a --dimension below 2; from there on a path never reaches 0");
    }
    return ProcessExperiment::range_of(statistic);
  }

  Plan plan(const Demand& demand) const override {
    return plan_of(
        Besq{.move = {law_.dimension, law_.dimension < 2 && !law_.absorbs},
             .first_value = law_.start,
             .length = length_,
             .dies_early = schedule().steps > 64 && law_.lifetime_cdf(horizon_ / 2) > 0.2},
        5, demand);
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    follow(*reference::besq_trajectory(stream, law_, length_), demand, output);
  }

  uint64_t reference_bytes() const override { return 0; }

  void complete(Result& result) const override {
    ProcessExperiment::complete(result);
    if (has_time_ && law_.absorbs && law_.dimension > 0) {
      result.notes.emplace_back("A path stays at 0 once it is there; with --reflect it goes on.");
    }
  }

 private:
  ObjectFormat state_format() const override {
    if (!has_time_) throw BadInput("sample needs --time, or --stats lifetime");
    return {.words = 2, .column_prefix = "y", .reals = true};
  }

  BesqLaw law_;
  bool has_time_;
  double horizon_;
  double length_;  // of a step
  BesqTheory theory_;
};

}  // namespace

Model besq_model() {
  constexpr double kLargest = 1e12;
  return {
      .name = "besq",
      .summary = "The squared Bessel process of any dimension, by exact steps",
      .example = "--dimension 0 --start 1 --time 1",
      .parameters = diffusion_parameters(
          {{.name = "dimension",
            .help = "Its drift; below 2 a path reaches 0, and is absorbed",
            .kind = RealRange{-1e6, false, 1e6},
            .required = true},
           {.name = "start",
            .help = "Its value at time 0",
            .kind = RealRange{0, false, kLargest},
            .fallback = "1"},
           {"time", "When it ends; without one, when it reaches 0",
            RealRange{1 / kLargest, false, kLargest}},
           {"reflect", "Go on from 0, if the dimension is between 0 and 2", ParameterInfo::Flag{}}},
          "The steps to --time, which change no law (default: one, or one for each observation)"),
      .statistics = {{"value", "The value at the end", true},
                     {"absorbed", "Whether it has been absorbed at 0", true},
                     {"lifetime", "The exact time at which it first reaches 0, if that comes"}},
      .prepare = prepare<BesqExperiment>};
}

}  // namespace foata
