// The two ways to the Wright-Fisher diffusion: its exact steps, and the Bessel clock.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>

#include "foata/core/error.hpp"
#include "foata/models/partitions/bessel_clock.hpp"
#include "foata/models/partitions/wright_fisher.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/shares_experiment.hpp"
#include "host/reference/partitions/diffusions.hpp"
#include "host/theory/numerics.hpp"
#include "host/theory/partitions/lineages.hpp"

namespace foata {
namespace {

constexpr RealRange kMutationWeights{0, false, 1e6};
constexpr RealRange kBesselWeights{-10, false, 1000};

class WrightFisherExperiment final : public SharesExperiment {
 public:
  explicit WrightFisherExperiment(const Parameters& parameters)
      : SharesExperiment(parameters, wright_fisher_law(parameters, kMutationWeights),
                         diffusion_schedule(parameters)) {
    const double step = 2 * chain_time(parameters) / static_cast<double>(schedule().steps);
    if (step < kShortestLineageTime * (1 - 1e-9)) {
      throw BadInput(
          fmt::format("--time over --steps must be at least {} in standard time, not {:.3g}",
                      kShortestLineageTime, step));
    }
    const DiscreteLaw lines = lineage_law(theory().diffusion().total_weight(), step);
    fewest_lines_ = static_cast<double>(lines.first);
    const auto& masses = lines.probabilities;
    const Wide total = std::accumulate(masses.begin(), masses.end(), Wide{0});
    Wide sum = 0;
    for (const double mass : masses) bounds_.push_back(static_cast<double>((sum += mass) / total));
    bounds_.resize(std::bit_ceil(bounds_.size()), 1);
  }

  Plan plan(const Demand& demand) const override {
    return plan_of(WrightFisher{shares(), low(bounds_.size()), fewest_lines_}, 15 * shares().blocks,
                   demand, tables_with(bounds_));
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    follow(
        *reference::wright_fisher_trajectory(stream, theory().diffusion(), bounds_, fewest_lines_),
        demand, output);
  }

 private:
  double fewest_lines_;
  std::vector<double> bounds_;
};

// The bias of the Bessel clock is of the order of the square of this number over the steps.
double stiffness(const Parameters& parameters, const WrightFisherLaw& law) {
  return chain_time(parameters) / 2 * std::max(2.0, std::abs(2 - law.total_weight()));
}

class BesselClockExperiment final : public SharesExperiment {
 public:
  explicit BesselClockExperiment(const Parameters& parameters)
      : BesselClockExperiment(parameters, wright_fisher_law(parameters, kBesselWeights)) {}

  Plan plan(const Demand& demand) const override {
    return plan_of(BesselClock{shares(), length_}, 5 * shares().blocks, demand, tables_with({}));
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    follow(
        *reference::bessel_clock_trajectory(stream, theory().diffusion(), length_, shares().unit),
        demand, output);
  }

  std::string caveat() const override {
    return fmt::format(
        "A step is {:.3g} on the Bessel clock, so results are biased by the order of its square. "
        "Exact values are those of the diffusion.",
        tick_);
  }

  void complete(Result& result) const override {
    SharesExperiment::complete(result);
    if (result.sampling) result.notes.push_back(caveat());
  }

 private:
  static constexpr double kUsualStep = 0.004;  // times the stiffness of a unit of time
  static constexpr double kLongestStep = 0.1;

  // The slack keeps rounding from adding a step.
  static double steps_for(double stiffness, double step) {
    return std::ceil(stiffness / step * (1 - 1e-12));
  }

  BesselClockExperiment(const Parameters& parameters, const WrightFisherLaw& law)
      : SharesExperiment(
            parameters, law,
            diffusion_schedule(parameters, steps_for(stiffness(parameters, law), kUsualStep))),
        tick_(chain_time(parameters) / 2 / static_cast<double>(schedule().steps)),
        // This length cancels the bias of first order that the tick itself would leave.
        length_(tick_ / (1 + (2 - law.total_weight()) * tick_)) {
    const double fewest = steps_for(stiffness(parameters, law), kLongestStep);
    if (static_cast<double>(schedule().steps) < fewest) {
      throw BadInput(fmt::format("--steps must be at least {:.0f} for this --time, not {}", fewest,
                                 schedule().steps));
    }
  }

  double tick_;    // a step on the Bessel clock
  double length_;  // and in the time of the Bessel processes
};

}  // namespace

Model wright_fisher_model() {
  return {
      .name = "wright-fisher",
      .summary = "The Wright-Fisher diffusion on the simplex, by exact steps",
      .example = "--start 0.2,0.3,0.5 --time 0.8",
      .parameters = shares_parameters(
          kMutationWeights, "standard",
          "The steps to --time, which change no law (default: one, or one for each observation)"),
      .statistics = shares_statistics(),
      .prepare = prepare<WrightFisherExperiment>};
}

Model bessel_clock_model() {
  std::vector<StatisticInfo> statistics = shares_statistics();
  statistics.insert(statistics.end(),
                    {{"exit_time", "When a block of negative weight dies, which stops the process"},
                     {"exit_block", "That block"}});
  return {.name = "bessel-clock",
          .summary = "Squared Bessel processes over their sum: Wright-Fisher, at any weights",
          .example = "--start 0.2,0.3,0.5 --time 0.2",
          .parameters = shares_parameters(
              kBesselWeights, "bessel",
              "The steps to --time (default: enough for a relative bias near 1e-5)"),
          .statistics = statistics,
          .prepare = prepare<BesselClockExperiment>};
}

}  // namespace foata
