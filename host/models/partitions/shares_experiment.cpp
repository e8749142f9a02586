#include "host/models/partitions/shares_experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "foata/core/error.hpp"
#include "host/models/partitions/block_output.hpp"
#include "host/models/partitions/block_parameters.hpp"
#include "host/plot/triangle_panel.hpp"
#include "host/request/number_list.hpp"

namespace foata {
namespace {

struct NamedClock {
  std::string_view name;
  const char* axis;
  double tau;  // in one of its units
};

constexpr std::array kClocks{NamedClock{"tau", kChainTime, 1},
                             NamedClock{"standard", "Wright-Fisher time T = 2τ", 0.5},
                             NamedClock{"bessel", "Bessel clock t = τ / 2", 2}};

const NamedClock& clock_of(const Parameters& parameters) {
  return *std::ranges::find(kClocks, parameters.text("clock"), &NamedClock::name);
}

Shares shares_of(const Parameters& parameters, const WrightFisherLaw& law, uint64_t steps) {
  const Shares::End end = law.can_exit()     ? Shares::End::exit
                          : law.is_neutral() ? Shares::End::fixation
                                             : Shares::End::never;
  const double usual_end = end == Shares::End::exit ? 0.3 : mean_fixation_time(law.shares);
  return {
      .blocks = low(law.shares.size()),
      .end = end,
      .unit = parameters.real("time") / static_cast<double>(steps),
      .ends_early = end != Shares::End::never && steps > 64 && chain_time(parameters) > usual_end};
}

}  // namespace

std::vector<ParameterInfo> shares_parameters(const RealRange& weights, const std::string& own_clock,
                                             const std::string& steps_help) {
  using Info = ParameterInfo;
  return diffusion_parameters(
      {{.name = "start",
        .help = fmt::format("The shares of 2 to {} blocks at time 0, or sizes in their proportions",
                            Shares::kMostBlocks),
        .kind = Info::Text{"X,Y,..."},
        .required = true},
       {.name = "weights",
        .help = "The mutation weight of each block, or one for all: " + weights.describe(),
        .kind = Info::Text{"A,B,..."},
        .fallback = "0"},
       {.name = "time",
        .help = "When it ends, on its clock",
        .kind = RealRange{0, true, 1e9},
        .required = true},
       {.name = "clock",
        .help = "The clock of all times. tau is a chain's steps / n^2; the standard time is 2 tau, "
                "and the bessel clock tau / 2",
        .kind = Info::Choice{{"tau", "standard", "bessel"}},
        .fallback = own_clock},
       {"triangle", "`sample --plot` draws a --path of three blocks in the triangle",
        Info::Flag{}}},
      steps_help);
}

std::vector<StatisticInfo> shares_statistics() {
  return {{"heterozygosity", "The chance that two points are in different blocks", true},
          {"first_share", "The share of block 1", true},
          {"fixation_time", "Without weights: the end of the step in which one block takes all"},
          {"survivor", "Without weights: that block"}};
}

WrightFisherLaw wright_fisher_law(const Parameters& parameters, const RealRange& weights) {
  WrightFisherLaw law{parse_reals("start", parameters.text("start"), {0, false, 1e100}),
                      parse_reals("weights", parameters.text("weights"), weights)};
  const std::size_t blocks = law.shares.size();
  if (blocks < 2 || blocks > Shares::kMostBlocks) {
    throw BadInput(
        fmt::format("--start must list 2 to {} blocks, not {}", Shares::kMostBlocks, blocks));
  }
  if (law.weights.size() == 1) law.weights.resize(blocks, double{law.weights[0]});
  if (law.weights.size() != blocks) {
    throw BadInput(fmt::format("--weights must be one number or {}, as --start has, not {}", blocks,
                               law.weights.size()));
  }
  const auto present = std::ranges::count_if(law.shares, [](double share) { return share > 0; });
  if (present < (law.is_neutral() ? 2 : 1)) {
    throw BadInput(law.is_neutral() ? "--start needs two blocks that are not empty, or --weights"
                                    : "--start needs a block that is not empty");
  }
  const double total = std::accumulate(law.shares.begin(), law.shares.end(), 0.0);
  for (std::size_t i = 0; i < blocks; ++i) {
    law.shares[i] /= total;
    if (law.shares[i] < 1e-100 && law.weights[i] < 0) {
      throw BadInput(
          fmt::format("block {} has a negative weight, so it cannot --start empty", i + 1));
    }
  }
  return law;
}

double chain_time(const Parameters& parameters) {
  return parameters.real("time") * clock_of(parameters).tau;
}

SharesExperiment::SharesExperiment(const Parameters& parameters, const WrightFisherLaw& law,
                                   const Schedule& steps)
    : ProcessExperiment(parameters, steps),
      shares_(shares_of(parameters, law, steps.steps)),
      theory_(law, {steps.steps, shares_.unit * clock_of(parameters).tau, shares_.unit}),
      draws_triangle_(parameters.has("triangle")) {
  if (draws_triangle_ && (shares_.blocks != 3 || !parameters.has("path"))) {
    throw BadInput("--triangle needs three blocks in --start, and a --path");
  }
  const ValueRange share = ValueRange::of_reals(0, 1);
  const ValueRange block{1, shares_.blocks, 1, true};
  std::vector<Measure> measures{{"heterozygosity", "Mean heterozygosity at each time", share, 1},
                                {"first_share", "Mean share of block 1 at each time", share, 1}};
  if (law.can_exit()) {
    ValueRange time = ValueRange::of_reals(0, parameters.real("time"));
    time.can_be_unfinished = true;
    measures.push_back({"exit_time", "Probability of having lost a block", time, 0, true});
    measures.push_back({"exit_block", "Mean number of the block that was lost", block});
  } else {
    const ValueRange time{1, steps.steps, 1 / shares_.unit, true};
    measures.push_back(
        {"fixation_time", "Probability that one block has taken all", time, 0, true});
    measures.push_back({"survivor", "Mean number of the block that has taken all", block});
  }
  describe(std::move(measures), {clock_of(parameters).axis, shares_.unit});
}

std::optional<std::vector<std::string>> SharesExperiment::default_statistics() const {
  if (shares_.end != Shares::End::exit) return {};
  return std::vector<std::string>{"exit_time", "exit_block"};
}

ValueRange SharesExperiment::range_of(std::string_view statistic) const {
  if (statistic.starts_with("exit_") && shares_.end != Shares::End::exit) {
    throw BadInput(fmt::format("{} needs a negative weight among --weights", statistic));
  }
  if ((statistic == "fixation_time" || statistic == "survivor") &&
      shares_.end != Shares::End::fixation) {
    throw BadInput(fmt::format("{} needs all --weights to be 0", statistic));
  }
  return ProcessExperiment::range_of(statistic);
}

void SharesExperiment::complete(Result& result) const {
  ProcessExperiment::complete(result);
  add_block_law(theory_, "survivor", "Probability that each block takes all", shares_.blocks,
                result);
  add_block_law(theory_, "exit_block", "Probability that each block is the one lost",
                shares_.blocks, result);
  if (shares_.end != Shares::End::fixation ||
      std::ranges::count(result.statistics, "fixation_time", &StatisticResult::name) == 0) {
    return;
  }
  result.notes.push_back(fmt::format(
      "fixation_time is rounded up to a step of {:.6g}, which --steps sets. Unrounded and with no "
      "horizon, its mean is {:.9g}.",
      shares_.unit,
      mean_fixation_time(theory_.diffusion().shares) / clock_of(result.parameters).tau));
}

std::vector<uint32_t> SharesExperiment::tables_with(std::span<const double> more) const {
  const WrightFisherLaw& law = theory_.diffusion();
  std::vector<double> reals = law.shares;
  reals.insert(reals.end(), law.weights.begin(), law.weights.end());
  reals.insert(reals.end(), more.begin(), more.end());
  return block_tables(reals, {});
}

ObjectFormat SharesExperiment::state_format() const {
  return {.words = 2 * widen(shares_.blocks),
          .column_prefix = "x",
          .reals = true,
          .to_panel = draws_triangle_ ? plot::triangle_panel : plot::state_panel};
}

}  // namespace foata
