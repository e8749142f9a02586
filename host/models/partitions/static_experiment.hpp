// The host's side of a model that draws one partition at a time.
#pragma once

#include "host/models/model.hpp"
#include "host/reference/partitions/static_samples.hpp"

namespace foata {

class StaticExperiment : public Experiment {
 public:
  void reference(const Stream<Solo>& stream, const Demand& demand,
                 const ReferenceOutput& output) const final;

 protected:
  virtual reference::StaticSample build(const Stream<Solo>& stream, const Demand& demand) const = 0;

  // With the words of an object, if they are wanted.
  Plan empty_plan(const Demand& demand, std::vector<uint32_t> tables = {}) const;
};

// Throws BadInput unless `value`, which the words describe, is at least `least`.
void require_for(std::string_view statistic, std::string_view words, uint64_t value,
                 uint64_t least);

}  // namespace foata
