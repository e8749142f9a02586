#include "host/models/partitions/static_experiment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"

namespace foata {

void StaticExperiment::reference(const Stream<Solo>& stream, const Demand& demand,
                                 const ReferenceOutput& output) const {
  const reference::StaticSample sample = build(stream, demand);
  std::ranges::transform(demand.statistics, output.values.begin(),
                         [&](const std::string& name) { return sample.values.at(name); });
  if (!demand.objects) return;
  std::fill(std::ranges::copy(sample.object, output.object.begin()).out, output.object.end(), 0);
}

Plan StaticExperiment::empty_plan(const Demand& demand, std::vector<uint32_t> tables) const {
  return {.object_words = demand.objects ? object_format().words : 0, .tables = std::move(tables)};
}

void require_for(std::string_view statistic, std::string_view words, uint64_t value,
                 uint64_t least) {
  if (value >= least) return;
  throw BadInput(fmt::format("{} needs at least {} {}, not {}", statistic, least, words, value));
}

}  // namespace foata
