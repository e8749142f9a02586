// The sampler and the tables that draw a design.
#pragma once

#include <variant>

#include "foata/models/sequences/reinsertion.hpp"
#include "host/models/plan.hpp"
#include "host/reference/sequences/sequence.hpp"

namespace foata::sequences {

struct Drawing {
  std::variant<TableWalk, Insertion, RuleSampler, Reinsertion> sampler;
  std::vector<uint32_t> tables;
  double nanoseconds = 0;  // for a sample, roughly

  // Throws BadInput if the tables would be too large, or attempts would fail too often.
  explicit Drawing(const Design& design);

  // One pass, which leaves the sequence as the object.
  Plan plan(const Demand& demand) const;

  struct Sample {
    reference::Sequence sequence;
    uint32_t failures = 0;
  };
  Sample on_reference(const Stream<Solo>& stream) const;
};

}  // namespace foata::sequences
