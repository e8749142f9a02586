// The host's side of a chain of down-moves and up-moves on blocks: its plan and reference.
#pragma once

#include "foata/models/partitions/two_moves.hpp"
#include "host/models/partitions/down_up_experiment.hpp"
#include "host/theory/partitions/weighted_blocks.hpp"

namespace foata {

// Those of process_parameters, after the model's own and --steps.
std::vector<ParameterInfo> up_down_parameters(std::vector<ParameterInfo> own,
                                              std::string help_of_steps);

class UpDownExperiment : public DownUpExperiment {
 public:
  uint32_t draws_per_word() const override {
    return start_.count() <= kFewBlocks && !leaps() ? 2 : 1;
  }
  void take_one_draw_a_word() override { is_coupled_ = true; }
  Plan plan(const Demand& demand) const override;
  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override;
  uint64_t reference_bytes() const override;

 protected:
  // Without --steps there are enough for the chain to end. `first_loss` names that statistic.
  UpDownExperiment(const Parameters& parameters, WeightedBlocks start, bool is_up_first,
                   const Measure& first_loss);

  // A model with --sampler calls it from its constructor.
  void consider_leaps(const Parameters& parameters);

  const WeightedBlocks& start() const { return start_; }

 private:
  ObjectFormat state_format() const override;
  bool takes_pairs() const;
  TwoMovesRule two_moves_rule(FewBlocksRule rule) const;
  double lifetime(const Demand& demand) const;
  Plan plan_steps(const UpDownRule& rule, bool ends_early, const Demand& demand,
                  std::vector<uint32_t> tables) const;

  WeightedBlocks start_;
  bool is_up_first_;
  bool is_coupled_ = false;  // then each move keeps its own bits, whatever the weights
  std::vector<double> weight_sums_;
};

}  // namespace foata
