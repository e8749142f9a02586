// The exact answers for a list, which come from packing it once as it is given.
#pragma once

#include <map>

#include "host/models/packing/setup.hpp"
#include "host/theory/theory.hpp"

namespace foata::packing {

class ListTheory final : public Theory {
 public:
  explicit ListTheory(const Setup& setup);

  // Of the statistics that no shuffle can change.
  std::optional<Moments> moments(std::string_view statistic) const override;

  double value_as_given(std::string_view statistic) const { return values_.at(statistic); }
  // Empty if a shuffle changes it.
  std::vector<double> gap_histogram() const;
  std::vector<double> weight_histogram() const;

 private:
  bool shuffles_;
  bool is_packing_fixed_;
  uint32_t cells_;
  std::map<std::string_view, double> values_;
  std::vector<uint64_t> counts_;
};

}  // namespace foata::packing
