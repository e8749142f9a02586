#include <fmt/format.h>

#include <cmath>

#include "foata/core/error.hpp"
#include "foata/models/partitions/birth_death_leaps.hpp"
#include "foata/models/partitions/many_birth_death.hpp"
#include "foata/models/processes/process.hpp"
#include "host/models/partitions/block_output.hpp"
#include "host/models/partitions/block_parameters.hpp"
#include "host/models/partitions/leap_choice.hpp"
#include "host/models/partitions/models.hpp"
#include "host/models/partitions/poissonized_room.hpp"
#include "host/models/processes/event_experiment.hpp"
#include "host/reference/partitions/blocks.hpp"
#include "host/theory/partitions/poissonized_blocks_theory.hpp"

namespace foata {
namespace {

WeightedBlocks birth_death_start(const Parameters& parameters) {
  WeightedBlocks start{block_sizes(parameters, 1, kMostPoissonizedBlocks)};
  start.weights = block_weights(parameters, start.count(), {.least = -1, .excludes_least = true});
  return start;
}

std::vector<double> sums_of_gains(const WeightedBlocks& start) {
  std::vector<double> sums(start.count());
  std::transform_inclusive_scan(start.weights.begin(), start.weights.end(), sums.begin(),
                                std::plus(), [](double weight) { return std::max(weight, 0.0); });
  return sums;
}

class PoissonizedBlocks final : public EventExperiment {
 public:
  explicit PoissonizedBlocks(const Parameters& parameters)
      : EventExperiment(parameters),
        start_(birth_death_start(parameters)),
        gains_(sums_of_gains(start_)),
        outlook_(parameters, start_.points(), gains_.back(), schedule().horizon),
        theory_(start_, schedule().horizon, schedule().is_depoissonized),
        sampler_(parameters.text("sampler")),
        has_limits_(parameters.has("events") || parameters.has("capacity")) {
    ValueRange share = ValueRange::of_reals(0, 1);
    share.can_be_unfinished = !start_.can_fix();
    // With few blocks no memory depends on the capacity, and a trajectory spends its events first.
    const Room ample{start_.points(), kUnreachedWord, kUnreachedWord, outlook_.events > 1e9};
    describe_events(
        {{"size", "Mean number of points", {0, kUnreachedWord}},
         {"first_share", "Mean share of the first block", share, 1},
         {"heterozygosity", "Mean heterozygosity", ValueRange::of_reals(0, 1), 1},
         {"blocks", "Mean number of blocks that have points", {0, start_.count()}},
         passage_measure("fixation_time", "Probability that at most one block is left",
                         schedule().horizon),
         {"survivor", "Mean number of the surviving block", {1, start_.count(), 1, true}}},
        start_.count() > kFewBlocks ? outlook_.room : ample);
  }

  const ProcessTheory& theory() const override { return theory_; }

  ValueRange range_of(std::string_view statistic) const override {
    const bool is_final =
        statistic == "fixation_time" || statistic == "survivor" || statistic == "lifetime";
    if (start_.can_fix() || !is_final) return EventExperiment::range_of(statistic);
    throw BadInput(fmt::format(
        "{} needs --weights of at most 0, as an empty block can otherwise refill", statistic));
  }

  std::optional<std::vector<std::string>> default_statistics() const override {
    if (!schedule().is_depoissonized || start_.count() == 1) return {};
    return std::vector<std::string>{"heterozygosity", "first_share"};
  }

  Plan plan(const Demand& demand) const override {
    // The number of events varies by about the root of the time over the size.
    const bool varies_in_length = ends_at_fixation(demand) || schedule().is_depoissonized ||
                                  500 * schedule().horizon > start_.points();
    const BirthDeathRule rule{start_.count(), start_.can_fix(), ends_at_fixation(demand),
                              varies_in_length};
    std::vector<double> reals = start_.weights;
    reals.insert(reals.end(), gains_.begin(), gains_.end());
    std::vector<uint32_t> tables = block_tables(reals, start_.sizes);
    if (leaps(demand)) {
      return rule.k > kFewBlocks ? plan_leaps<Shape::scratch>(rule, demand, std::move(tables))
                                 : plan_leaps<Shape::lanes>(rule, demand, std::move(tables));
    }
    if (rule.k > kFewBlocks) {
      require_room_for_events();
      return plan_of(ManyBirthDeath{rule, outlook_.capacity, gains_.back()},
                     outlook_.events + rule.k + start_.points() / 16.0, 3, demand,
                     std::move(tables));
    }
    const bool notes_fixation =
        rule.ends_at_fixation || demand.wants_any({"first_share", "fixation_time", "survivor"});
    std::array<double, kFewBlocks> weights{};
    std::ranges::copy(start_.weights, weights.begin());
    if (demand.few_samples) {
      return plan_of(
          BirthDeath<Shape::scratch>{rule, !start_.is_neutral(), notes_fixation, weights},
          outlook_.events, 6, demand, std::move(tables));
    }
    return plan_of(BirthDeath<Shape::lanes>{rule, !start_.is_neutral(), notes_fixation, weights},
                   outlook_.events, 1.5, demand, std::move(tables));
  }

  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override {
    if (leaps(demand)) {
      reference::BirthDeathLeaps leaper(start_, interval(), stream);
      return reference::follow(leaper, in_leaps(),
                               {watch_for(demand), columns_for(demand), output});
    }
    require_room_for_events();
    reference::BirthDeath blocks(start_, ends_at_fixation(demand), stream);
    follow(blocks, stream, demand, output);
  }

  uint64_t reference_bytes() const override {
    const bool holds_points = start_.count() > kFewBlocks && start_.points() <= kLargestChain;
    return sizeof(uint32_t) * (start_.count() + (holds_points ? 2 * widen(outlook_.capacity) : 0));
  }

  std::string caveat() const override {
    return leaps({.objects = true}) ? "" : EventExperiment::caveat();
  }

  void complete(Result& result) const override {
    EventExperiment::complete(result);
    add_block_law(theory_, "survivor", "Probability that each block outlives the others",
                  start_.count(), result);
  }

 private:
  ObjectFormat state_format() const override {
    return block_format(start_.count(), schedule().is_depoissonized);
  }

  bool ends_at_fixation(const Demand& demand) const {
    return start_.can_fix() && !demand.objects &&
           !demand.wants_any({"size", "blocks", "lifetime", "events"});
  }

  std::string_view obstacle_to_leaps(const Demand& demand) const {
    if (schedule().is_depoissonized) return "--clock tau";
    if (std::ranges::min(start_.weights) < 0) return "negative --weights";
    if (has_limits_) return "--events or --capacity";
    if (demand.wants_any({"fixation_time", "survivor", "lifetime", "events"}) ||
        (start_.can_fix() && demand.wants_any({"first_share"}))) {
      return "the number of events, or when and in which order blocks die";
    }
    return outlook_.rare_size < kUnreachedWord ? "" : "a size that may reach 2^32";
  }

  void require_room_for_events() const {
    if (start_.count() <= kFewBlocks || start_.points() <= kLargestChain) return;
    throw BadInput(fmt::format(
        "more than {} blocks that go event by event must hold at most 1e7 points, not {}; "
        "--sampler leaps takes more",
        kFewBlocks, start_.points()));
  }

  // A change to the choice raises kStreamVersion.
  bool leaps(const Demand& demand) const {
    constexpr double kEventsWorthALeap = 16;  // of a block
    return allows_leaps(sampler_, obstacle_to_leaps(demand)) &&
           (sampler_ == "leaps" ||
            outlook_.events > kEventsWorthALeap * start_.count() * schedule().last_stop());
  }

  double interval() const { return schedule().time_of_stop(1); }
  Schedule in_leaps(uint64_t steps_each = 1) const {
    return {.steps = steps_each * schedule().last_stop(), .observations = schedule().observations};
  }

  template <Shape shape>
  Plan plan_leaps(const BirthDeathRule& rule, const Demand& demand,
                  std::vector<uint32_t> tables) const {
    const BirthDeathLeaps<shape> chain{rule, interval()};
    const uint32_t steps_each = chain.steps_of_leap();
    Plan plan =
        plan_with(Process<BirthDeathLeaps<shape>>{chain, in_leaps(steps_each), watch_for(demand)},
                  30.0 * rule.k / steps_each, demand, std::move(tables));
    plan.passes.front().columns.resize(BirthDeathRule::kValues);
    return plan;
  }

  WeightedBlocks start_;
  std::vector<double> gains_;
  SizeOutlook outlook_;
  PoissonizedBlocksTheory theory_;
  std::string sampler_;
  bool has_limits_;
};

}  // namespace

Model birth_death_model() {
  std::vector<ParameterInfo> parameters = block_parameters(kMostPoissonizedBlocks);
  parameters.push_back(
      {.name = "weights",
       .help = "A block of size N has birth rate N + a: one a > -1 for all, or one each",
       .kind = ParameterInfo::Text{"A,B,..."},
       .fallback = "0"});
  return {.name = "birth-death",
          .summary = "Poissonized blocks: each point dies at rate 1, and gives birth at rate 1",
          .example = "--blocks 20,30,50 --time 50",
          .parameters = event_parameters(with_sampler(std::move(parameters))),
          .statistics = event_statistics(
              {{"size", "The number of points in all blocks", true},
               {"first_share", "The share of the first block"},
               {"heterozygosity", "1 minus the sum of the squared shares; 0 with no points"},
               {"blocks", "The number of blocks that have points", true},
               {"fixation_time", "The time when a single block is left, if it comes"},
               {"survivor", "The number of that block"}}),
          .prepare = prepare<PoissonizedBlocks>};
}

}  // namespace foata
