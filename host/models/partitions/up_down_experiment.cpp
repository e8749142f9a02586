#include "host/models/partitions/up_down_experiment.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "foata/core/error.hpp"
#include "foata/models/partitions/many_blocks.hpp"
#include "host/models/partitions/block_output.hpp"
#include "host/models/partitions/block_parameters.hpp"
#include "host/reference/partitions/blocks.hpp"
#include "host/theory/partitions/block_theory.hpp"

namespace foata {
namespace {

Schedule schedule_for(const Parameters& parameters, uint32_t n) {
  if (parameters.has("steps")) return schedule_of(parameters);
  if (const std::string_view option = observation_option(parameters); parameters.has(option)) {
    throw BadInput(fmt::format("--{} needs --steps", option));
  }
  const double ample = kAmpleChainTime * (n + 1.0) * (n + 1.0);
  return {static_cast<uint64_t>(std::min(ample, static_cast<double>(kMaxSteps)))};
}

constexpr uint32_t kLeadingValues = 1 << 16;

// How far a place can fall short, by the later bits of its uniform and the rounding of the scale.
uint32_t shortfall_of(const BlockMove& move, uint32_t point) {
  return static_cast<uint32_t>(move.total * point) % kLeadingValues + move.scale + 2;
}

// `weight_sums` is empty for a down-move.
BlockMove block_move(uint32_t points, std::span<const double> weight_sums, uint32_t point) {
  BlockMove move{.total = points + (weight_sums.empty() ? 0 : weight_sums.back()),
                 .change = weight_sums.empty() ? 0 - point : point};
  move.scale = static_cast<uint32_t>(move.total * point) / kLeadingValues;
  move.biases.fill(shortfall_of(move, point));
  for (std::size_t j = 0; !weight_sums.empty() && j < move.biases.size(); ++j) {
    const double weight = weight_sums[std::min(j, weight_sums.size() - 2)];
    move.biases.at(j) -= static_cast<uint32_t>(std::llround(std::floor(weight * point)));
  }
  return move;
}

}  // namespace

std::vector<ParameterInfo> up_down_parameters(std::vector<ParameterInfo> own,
                                              std::string help_of_steps) {
  own.push_back({"steps", std::move(help_of_steps), ParameterInfo::Count{0, kMaxSteps}});
  return process_parameters(std::move(own));
}

UpDownExperiment::UpDownExperiment(const Parameters& parameters, WeightedBlocks start,
                                   bool is_up_first, const Measure& first_loss)
    : ProcessExperiment(parameters, schedule_for(parameters, start.points())),
      start_(std::move(start)),
      is_up_first_(is_up_first),
      weight_sums_(start_.count()) {
  std::partial_sum(start_.weights.begin(), start_.weights.end(), weight_sums_.begin());
  const uint64_t n = start_.points();
  const auto points = static_cast<double>(n);
  const ValueRange share{0, n, points};
  const ValueRange time{.greatest = schedule().steps, .can_be_unfinished = true};
  const ValueRange block{.least = 1, .greatest = start_.count(), .can_be_unfinished = true};
  describe({{"heterozygosity", "Mean heterozygosity", {0, n * n, points * points}},
            {"first_share", "Mean share of the first block", share},
            {"largest_share", "Mean share of the largest block", share},
            {"blocks", "Mean number of blocks that have points", {1, start_.count()}},
            {first_loss.statistic, first_loss.course_title, time, 0, true},
            {"fixation_time", "Probability that a single block is left", time, 0, true},
            {"survivor", "Mean number of the surviving block", block},
            {"exit_block", "Mean number of the block that emptied", block}},
           {kChainTime, 1 / (points * points)});
}

ObjectFormat UpDownExperiment::state_format() const { return block_format(start_.count(), true); }

FewBlocksRule UpDownExperiment::few_blocks_rule(const UpDownRule& rule,
                                                const Demand& demand) const {
  // The rest of 2^31 is room for the margins.
  constexpr double kMostPlace = 0x7FF00000;
  const auto point = std::bit_floor(
      static_cast<uint32_t>(kMostPlace / (rule.n + 1 + std::max(weight_sums_.back(), 0.0))));
  std::array moves{block_move(rule.n + is_up_first_, {}, point),
                   block_move(rule.n - !is_up_first_, weight_sums_, point)};
  if (is_up_first_) std::swap(moves[0], moves[1]);
  const auto fatal = std::ranges::count_if(start_.weights, [](double a) { return a < 0; });
  const uint32_t margin = max(shortfall_of(moves[0], point), shortfall_of(moves[1], point)) + 2;
  return {rule,
          static_cast<uint32_t>(std::countr_zero(point)),
          margin,
          moves,
          static_cast<uint32_t>(fatal),
          demand.wants_any({"first_loss_time", "fixation_time"})};
}

Plan UpDownExperiment::plan(const Demand& demand) const {
  const UpDownRule rule{start_.points(), start_.count(), is_up_first_, start_.is_neutral()};
  std::vector<uint32_t> tables = block_tables(weight_sums_, start_.sizes);
  const double n = rule.n;
  const double steps = std::max(static_cast<double>(schedule().steps), 1.0);
  const double lifetime = std::ranges::min(start_.weights) < 0 ? n * n / 4
                          : rule.is_neutral                    ? n * n
                                                               : steps;
  const double share = std::min(1.0, lifetime / steps);
  if (rule.k > kFewBlocks) {
    const double upkeep = (n + rule.k * (1.0 + schedule().observations)) / steps;
    return plan_of(ManyBlocks{rule, n - !is_up_first_ + weight_sums_.back()}, 4 * share + upkeep,
                   demand, std::move(tables));
  }
  const FewBlocksRule few = few_blocks_rule(rule, demand);
  if (demand.few_samples) {
    return plan_of(FewBlocks<kFewBlocks, Shape::scratch>{few}, 4 * share, demand,
                   std::move(tables));
  }
  if (rule.k > 3) {
    return plan_of(FewBlocks<kFewBlocks, Shape::lanes>{few}, share, demand, std::move(tables));
  }
  return plan_of(FewBlocks<3, Shape::lanes>{few}, 0.4 * share, demand, std::move(tables));
}

void UpDownExperiment::reference(const Stream<Solo>& stream, const Demand& demand,
                                 const ReferenceOutput& output) const {
  reference::UpDown chain(start_, is_up_first_, stream);
  follow(chain, demand, output);
}

uint64_t UpDownExperiment::reference_bytes() const {
  return sizeof(uint32_t) *
         (start_.count() + (start_.count() > kFewBlocks ? 2 * start_.points() : 0));
}

}  // namespace foata
