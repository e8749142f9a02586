// What all models of permutations share: parameters, the grid, the profiles, and the reference.
#pragma once

#include <functional>

#include "host/models/model.hpp"
#include "host/models/permutations/planner.hpp"

namespace foata {

// n, then the model's own, then those that choose outputs.
std::vector<ParameterInfo> permutation_parameters(const std::vector<ParameterInfo>& own);

// What is known exactly about a model. A probability by position, from 1, is empty if unknown.
struct PermutationTheory {
  std::unique_ptr<Theory> general;
  std::function<double(uint64_t)> record_at;
  std::function<double(uint64_t)> descent_at;
};

class PermutationExperiment : public Experiment {
 public:
  PermutationExperiment(const Parameters& parameters, Construction construction,
                        PermutationTheory theory);

  const Theory& theory() const override { return *theory_.general; }
  ValueRange range_of(std::string_view statistic) const override;
  ObjectFormat object_format() const override { return {.words = n_, .column_prefix = "p"}; }
  CountCells count_cells() const override;
  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const override;
  uint64_t reference_bytes() const override { return 5 * n_ * sizeof(uint32_t); }
  void complete(Result& result) const override;

 protected:
  // By the definition of the draws.
  virtual std::vector<uint32_t> exact_code(const Stream<Solo>& stream) const = 0;

  const PermutationSetup& setup() const { return setup_; }

 private:
  uint64_t n_;  // may be past what can be sampled
  PermutationSetup setup_;
  PermutationTheory theory_;
};

}  // namespace foata
