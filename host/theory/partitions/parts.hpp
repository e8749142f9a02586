// The weights of the parts of a Dirichlet law, a multinomial law or a paintbox.
#pragma once

#include <vector>

#include "foata/models/partitions/part_weights.hpp"
#include "host/theory/numerics.hpp"

namespace foata {

class Parts {
 public:
  // The parts of one weight.
  struct Group {
    Wide weight = 0;
    Wide others = 0;  // the total less one such weight, worked out with no subtraction
    uint32_t parts = 0;
  };

  Parts(uint32_t parts, double common, double dust = 0);
  explicit Parts(const std::vector<double>& weights, double dust = 0);

  // For samplers.
  const PartWeights& weights() const { return weights_; }
  const std::vector<uint32_t>& tables() const { return tables_; }

  uint32_t size() const { return weights_.parts; }
  double weight(uint32_t part) const { return weights_.of(tables_.data(), part); }
  double after(uint32_t part) const { return weights_.after(tables_.data(), part); }
  Wide total() const { return groups_.back().weight + groups_.back().others; }

  // By increasing weight.
  const std::vector<Group>& groups() const { return groups_; }
  const Group& group_of(uint32_t part) const;

  // Over the parts, of term(their group).
  template <class Term>
  Wide sum(Term term) const {
    Wide sum = 0;
    for (const Group& group : groups_) sum += group.weight > 0 ? group.parts * term(group) : 0;
    return sum;
  }

 private:
  PartWeights weights_;
  std::vector<uint32_t> tables_;
  std::vector<Group> groups_;
};

}  // namespace foata
