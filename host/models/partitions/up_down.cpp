#include <fmt/format.h>

#include "foata/core/error.hpp"
#include "host/models/partitions/block_output.hpp"
#include "host/models/partitions/block_parameters.hpp"
#include "host/models/partitions/leap_choice.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/up_down_experiment.hpp"
#include "host/theory/partitions/up_down_theory.hpp"

namespace foata {
namespace {

constexpr uint32_t kMostBlocks = 1'000'000;
// Both moves of a step then come from one 64-bit fraction.
constexpr uint32_t kMostPointsInManyBlocks = 100'000'000;

WeightedBlocks up_down_start(const Parameters& parameters) {
  WeightedBlocks start{block_sizes(parameters, 2, kMostBlocks)};
  start.weights = block_weights(parameters, start.count(), {});
  if (start.points() < 2) throw BadInput("the blocks must hold at least 2 points, not 1");
  if (start.count() > kFewBlocks && start.points() > kMostPointsInManyBlocks) {
    throw BadInput(fmt::format("more than {} blocks must hold at most 1e8 points, not {}",
                               kFewBlocks, start.points()));
  }
  if (!start.is_neutral() && !parameters.has("steps")) {
    throw BadInput("--steps is required with positive --weights, as the chain then never ends");
  }
  return start;
}

bool is_up_first(const Parameters& parameters) { return parameters.text("order") == "up-down"; }

class UpDown final : public UpDownExperiment {
 public:
  explicit UpDown(const Parameters& parameters)
      : UpDownExperiment(parameters, up_down_start(parameters), is_up_first(parameters),
                         {"first_loss_time", "Probability that a block is empty"}),
        theory_(start(), is_up_first(parameters), schedule().steps),
        has_steps_(parameters.has("steps")) {
    consider_leaps(parameters);
  }

  const ProcessTheory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    const ValueRange range = UpDownExperiment::range_of(statistic);
    if (start().is_neutral() || !range.can_be_unfinished) return range;
    throw BadInput(
        fmt::format("{} needs --weights 0, as an empty block can otherwise refill", statistic));
  }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (has_steps_) return {};
    return std::vector<std::string>{"fixation_time", "survivor"};
  }

  void complete(Result& result) const override {
    UpDownExperiment::complete(result);
    add_block_law(theory_, "survivor", "Probability that each block alone is left", start().count(),
                  result);
  }

 private:
  UpDownTheory theory_;
  bool has_steps_;
};

}  // namespace

Model up_down_model() {
  std::vector<ParameterInfo> parameters = block_parameters(kMostBlocks);
  parameters.push_back(
      {.name = "weights",
       .help =
           "An up-move takes a block with weight (its size) + a: one a >= 0 for all, or one each",
       .kind = ParameterInfo::Text{"A,B,..."},
       .fallback = "0"});
  parameters.push_back({.name = "order",
                        .help = "Of the two moves in a step",
                        .kind = ParameterInfo::Choice{{"down-up", "up-down"}},
                        .fallback = "down-up"});
  return {
      .name = "up-down",
      .summary = "Blocks of n points: each step deletes a uniform point and adds one by size",
      .example = "--blocks 20,30,50 --steps 5000",
      .parameters = up_down_parameters(with_sampler(std::move(parameters)),
                                       "How many steps (default: until a single block is left)"),
      .statistics = {{"heterozygosity", "1 minus the sum of the squared shares", true},
                     {"first_share", "The share of the first block"},
                     {"largest_share", "The share of the largest block"},
                     {"blocks", "The number of blocks that have points"},
                     {"first_loss_time", "The steps until a block is empty"},
                     {"fixation_time", "The steps until a single block is left"},
                     {"survivor", "The number of that block"}},
      .prepare = prepare<UpDown>};
}

}  // namespace foata
