#include "host/models/packing/list_theory.hpp"

#include "host/cpu/memory.hpp"
#include "host/cpu/run_plan.hpp"
#include "host/models/packing/planner.hpp"
#include "host/models/packing/statistics.hpp"

namespace foata::packing {

ListTheory::ListTheory(const Setup& setup)
    : shuffles_(setup.shuffles),
      is_packing_fixed_(!setup.shuffles || setup.is_decreasing),
      cells_(setup.cells),
      counts_(4 * setup.cells) {
  Demand demand;
  for (const Statistic& statistic : all_statistics()) {
    if (statistic.basis != Basis::last_draw) demand.statistics.emplace_back(statistic.name);
  }
  const Plan plan = plan_packing(setup, demand, false);
  const Buffer<uint32_t> object(plan.object_words);
  const Buffer<uint32_t> workspace(plan.largest_workspace());
  std::vector<uint64_t> values(demand.statistics.size());
  run_plan(plan, usable_isas().back(),
           {.samples = 1,
            .objects = object.data(),
            .workspace = workspace.data(),
            .tables = plan.tables.data(),
            .counts = counts_.data(),
            .keep_going = [](void* /*listener*/, uint64_t /*steps*/) { return true; }},
           values.data(), 1);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Statistic& statistic = find_statistic(demand.statistics[k]);
    values_[statistic.name] = statistic.range(setup.items.n).value_of(values[k]);
  }
}

std::optional<Moments> ListTheory::moments(std::string_view statistic) const {
  const Basis basis = find_statistic(statistic).basis;
  const bool is_fixed = !shuffles_ || basis == Basis::weights || basis == Basis::decreasing ||
                        (basis == Basis::chosen && is_packing_fixed_);
  if (!is_fixed || basis == Basis::last_draw) return {};
  return Moments{value_as_given(statistic), 0};
}

std::vector<double> ListTheory::gap_histogram() const {
  return {counts_.begin(), counts_.begin() + (is_packing_fixed_ ? cells_ : 0)};
}

std::vector<double> ListTheory::weight_histogram() const {
  return {counts_.begin() + cells_, counts_.begin() + 2L * cells_};
}

}  // namespace foata::packing
