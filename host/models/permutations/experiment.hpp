// What all models of permutations share: parameters, statistics, the grid, and the reference.
#pragma once

#include "host/models/model.hpp"
#include "host/reference/permutations/permutation.hpp"

namespace foata {

// n, then the model's own, then those that choose outputs.
std::vector<ParameterInfo> permutation_parameters(const std::vector<ParameterInfo>& own);
std::vector<StatisticInfo> permutation_statistics();

class PermutationExperiment : public Experiment {
 public:
  explicit PermutationExperiment(const Parameters& parameters);

  ValueRange range_of(std::string_view statistic) const override;
  ObjectFormat object_format() const override { return {.words = n_, .column_prefix = "p"}; }
  CountCells count_cells() const override;
  void reference(uint64_t seed, uint64_t sample, const Demand& demand,
                 const ReferenceOutput& output) const override;
  uint64_t reference_bytes() const override { return 4 * n_ * sizeof(uint32_t); }
  void complete(Result& result) const override;

 protected:
  virtual reference::Permutation build(uint64_t seed, uint64_t sample) const = 0;

  uint64_t n() const { return n_; }
  uint32_t grid_size() const { return grid_size_; }  // 0 for none

 private:
  uint64_t n_;
  uint32_t grid_size_ = 0;
};

}  // namespace foata
