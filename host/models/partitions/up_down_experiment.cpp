#include "host/models/partitions/up_down_experiment.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "foata/core/error.hpp"
#include "foata/models/partitions/few_blocks_leaps.hpp"
#include "foata/models/partitions/many_blocks.hpp"
#include "foata/models/partitions/pair_steps.hpp"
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

// How much the true place can exceed `scale` times the leading bits, at the least and at the most.
std::array<int64_t, 2> excess_of(const BlockMove& move, uint32_t point) {
  const int64_t rounding =
      static_cast<int64_t>(move.total * point) - int64_t{move.scale} * kLeadingValues;
  return {std::min<int64_t>(rounding, 0), std::max<int64_t>(rounding, 0) + move.scale + 2};
}

// `weight_sums` is empty for a down-move.
BlockMove block_move(uint32_t points, std::span<const double> weight_sums, uint32_t point) {
  BlockMove move{.total = points + (weight_sums.empty() ? 0 : weight_sums.back()),
                 .change = weight_sums.empty() ? 0 - point : point};
  move.scale = static_cast<uint32_t>(std::llround(move.total * point / kLeadingValues));
  move.biases.fill(static_cast<uint32_t>(excess_of(move, point)[1]));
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
    : DownUpExperiment(parameters, schedule_for(parameters, start.points())),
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

bool UpDownExperiment::takes_pairs() const {
  return start_.count() <= 3 && start_.is_neutral() && start_.points() <= kMostPairedPoints &&
         !is_coupled_ && !leaps();
}

void UpDownExperiment::consider_leaps(const Parameters& parameters) {
  const LeapRule rule{start_.points(), weight_sums_.back(), schedule(), start_.is_neutral(),
                      is_up_first_};
  choose_sampler(parameters, rule, takes_pairs() ? 8 : 4);
}

TwoMovesRule UpDownExperiment::two_moves_rule(FewBlocksRule rule) const {
  // The rest of 2^31 is room for the margins.
  constexpr double kMostPlace = 0x7FF00000;
  const auto point = std::bit_floor(
      static_cast<uint32_t>(kMostPlace / (rule.n + 1 + std::max(weight_sums_.back(), 0.0))));
  rule.point_bits = static_cast<uint32_t>(std::countr_zero(point));
  std::array moves{block_move(rule.n + is_up_first_, {}, point),
                   block_move(rule.n - !is_up_first_, weight_sums_, point)};
  if (is_up_first_) std::swap(moves[0], moves[1]);
  const auto doubt_of = [point](const BlockMove& move) {
    const auto [least, most] = excess_of(move, point);
    return static_cast<uint32_t>(most - least + 2);
  };
  return {rule, max(doubt_of(moves[0]), doubt_of(moves[1])), moves};
}

// The order of magnitude of the steps after which a trajectory is over.
double UpDownExperiment::lifetime(const Demand& demand) const {
  const double n = start_.points();
  const double first_loss = n * std::ranges::min(start_.sizes) / 4;
  if (std::ranges::min(start_.weights) < 0) return first_loss;
  if (!start_.is_neutral()) return kInfinity;
  const bool ends_at_loss = UpDownRule::wants_only_first_loss(watch_for(demand).wanted);
  return ends_at_loss ? first_loss : n * (n - std::ranges::max(start_.sizes));
}

Plan UpDownExperiment::plan(const Demand& demand) const {
  const UpDownRule rule{start_.points(),
                        start_.count(),
                        is_up_first_,
                        start_.is_neutral(),
                        demand.wants_any({"first_loss_time"}),
                        demand.wants_any({"fixation_time"})};
  const bool ends_early = lifetime(demand) < static_cast<double>(schedule().steps);
  std::vector<uint32_t> tables = block_tables(weight_sums_, start_.sizes);
  if (rule.k > kFewBlocks) {
    const bool is_often_observed = schedule().steps / max(schedule().observations, 1U) < rule.n;
    const bool follows_sizes =
        rule.times_loss || rule.times_fixation || is_often_observed || (ends_early && !leaps());
    return plan_of(ManyBlocks{rule, weight_sums_.back(), ends_early, follows_sizes},
                   rule.n + rule.k, {.step = 2, .point = 0.5}, demand, std::move(tables));
  }
  if (!leaps()) return plan_steps(rule, ends_early, demand, std::move(tables));
  return plan_with(
      Process<FewBlocksLeaps>{{rule, *leaps()}, leaps()->in_moves(), watch_for(demand)}, 1, demand,
      std::move(tables));
}

// Of a few blocks.
Plan UpDownExperiment::plan_steps(const UpDownRule& rule, bool ends_early, const Demand& demand,
                                  std::vector<uint32_t> tables) const {
  const auto plan_for = [&](const auto& chain, double step_nanoseconds) {
    const double share = (lifetime(demand) + rule.n) / static_cast<double>(schedule().steps + 1);
    return ProcessExperiment::plan_of(chain, step_nanoseconds * std::min(1.0, share), demand,
                                      std::move(tables));
  };
  const auto fatal = std::ranges::count_if(start_.weights, [](double a) { return a < 0; });
  const FewBlocksRule few{rule, 0, static_cast<uint32_t>(fatal), ends_early};
  if (takes_pairs()) {
    const PairSteps pairs{few, widen(rule.n) * (is_up_first_ ? rule.n + 1 : rule.n - 1) / 2};
    if (demand.few_samples) return plan_for(FewBlocks<PairSteps, Shape::scratch>{pairs}, 3);
    return plan_for(FewBlocks<PairSteps, Shape::lanes>{pairs}, 0.2);
  }
  const TwoMovesRule moves = two_moves_rule(few);
  if (demand.few_samples) {
    return plan_for(FewBlocks<TwoMoves<kFewBlocks>, Shape::scratch>{{moves}}, 4);
  }
  if (rule.k > 3) return plan_for(FewBlocks<TwoMoves<kFewBlocks>, Shape::lanes>{{moves}}, 0.6);
  return plan_for(FewBlocks<TwoMoves<3>, Shape::lanes>{{moves}}, 0.3);
}

void UpDownExperiment::reference(const Stream<Solo>& stream, const Demand& demand,
                                 const ReferenceOutput& output) const {
  reference::UpDown chain(start_, is_up_first_, takes_pairs(), stream, leaps());
  follow(chain, demand, output);
}

uint64_t UpDownExperiment::reference_bytes() const {
  return sizeof(uint32_t) *
         (start_.count() + (start_.count() > kFewBlocks ? 2 * start_.points() : 0));
}

}  // namespace foata
