// The host's side of a chain of down-moves and up-moves on blocks: its plan and reference.
#pragma once

#include "foata/models/partitions/few_blocks.hpp"
#include "host/models/processes/process_experiment.hpp"
#include "host/theory/partitions/weighted_blocks.hpp"

namespace foata {

// Those of process_parameters, after the model's own and --steps.
std::vector<ParameterInfo> up_down_parameters(std::vector<ParameterInfo> own,
                                              std::string help_of_steps);

class UpDownExperiment : public ProcessExperiment {
 public:
  uint32_t draws_per_word() const override { return start_.count() <= kFewBlocks ? 2 : 1; }
  Plan plan(const Demand& demand) const override;
  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override;
  uint64_t reference_bytes() const override;

 protected:
  // Without --steps there are enough for the chain to end. `first_loss` names that statistic.
  UpDownExperiment(const Parameters& parameters, WeightedBlocks start, bool is_up_first,
                   const Measure& first_loss);

  const WeightedBlocks& start() const { return start_; }

 private:
  ObjectFormat state_format() const override;
  FewBlocksRule few_blocks_rule(const UpDownRule& rule, const Demand& demand) const;

  WeightedBlocks start_;
  bool is_up_first_;
  std::vector<double> weight_sums_;
};

}  // namespace foata
