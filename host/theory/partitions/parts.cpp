#include "host/theory/partitions/parts.hpp"

#include <algorithm>
#include <map>

#include "foata/core/real_objects.hpp"

namespace foata {

Parts::Parts(uint32_t parts, double common, double dust)
    : weights_{parts, true, common, dust},
      groups_{{common, (parts - 1) * Wide{common} + dust, parts}} {}

Parts::Parts(const std::vector<double>& weights, double dust)
    : Parts(low(weights.size()), weights.front(), dust) {
  std::map<double, uint32_t> counts;
  for (const double weight : weights) ++counts[weight];
  if (counts.size() == 1) return;

  weights_.are_equal = false;
  tables_.resize(4 * weights.size());
  Wide later = dust;
  for (std::size_t part = weights.size(); part-- > 0; later += weights[part]) {
    store_real(tables_.data(), 2 * part, weights[part]);
    store_real(tables_.data(), 2 * part + 1, static_cast<double>(later));
  }

  groups_.clear();
  Wide lighter = dust;
  for (const auto& [weight, parts] : counts) {
    groups_.push_back({weight, lighter + (parts - 1) * Wide{weight}, parts});
    lighter += parts * Wide{weight};
  }
  Wide heavier = 0;
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    group->others += heavier;
    heavier += group->parts * group->weight;
  }
}

const Parts::Group& Parts::group_of(uint32_t part) const {
  return *std::ranges::lower_bound(groups_, weight(part), {}, &Group::weight);
}

}  // namespace foata
