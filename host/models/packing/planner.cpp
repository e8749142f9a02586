#include "host/models/packing/planner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "foata/models/packing/first_fit.hpp"
#include "foata/models/packing/short_first_fit.hpp"
#include "foata/models/packing/sort.hpp"
#include "host/models/packing/statistics.hpp"

namespace foata::packing {
namespace {

class Planner {
 public:
  Planner(const Setup& setup, bool shuffles)
      : setup_(setup), n_(setup.items.n), shuffles_(shuffles) {
    if (!setup.list || !setup.items.is_wide()) return;
    for (const uint64_t weight : setup.list->weights) {
      plan_.tables.insert(plan_.tables.end(), {low(weight), high(weight)});
    }
  }

  Plan for_objects() && {
    add_items(setup_.is_decreasing);
    add_packing({});
    plan_.add(WritePacking{{{n_}}, setup_.items.is_wide(), setup_.units}, 0.5);
    plan_.object_words = 4 * widen(n_);
    return std::move(plan_);
  }

  Plan for_statistics(const Demand& demand) && {
    const auto needs = [&](Basis basis) {
      return std::ranges::any_of(demand.statistics, [&](const std::string& name) {
        return find_statistic(name).basis == basis;
      });
    };
    const bool needs_other =
        needs(Basis::both) || needs(setup_.is_decreasing ? Basis::first_fit : Basis::decreasing);
    const bool is_short = max(n_, setup_.cells) <= ShortFirstFit::kMostItems &&
                          setup_.items.capacity <= ShortFirstFit::kLargestCapacity &&
                          !demand.few_samples;
    const uint32_t chosen = is_short ? 0 : n_;
    const uint32_t other = needs_other ? chosen + kFactWords : chosen;
    for (const bool is_decreasing : {false, true}) {
      const bool is_chosen = is_decreasing == setup_.is_decreasing;
      if (!is_chosen && !needs_other) continue;
      const FirstFitTask task = is_chosen
                                    ? FirstFitTask{chosen, setup_.cells, needs(Basis::last_draw)}
                                    : FirstFitTask{other};
      if (is_short) {
        add_short_packing(is_decreasing, task);
      } else {
        add_items(is_decreasing);
        add_packing(task);
      }
    }
    add_reports(demand, {.n = n_,
                         .capacity = setup_.items.capacity,
                         .heaviest = max(setup_.heaviest, 1U),
                         .chosen = chosen,
                         .first_fit = setup_.is_decreasing ? other : chosen,
                         .decreasing = setup_.is_decreasing ? chosen : other});
    plan_.object_words = round_up(other + kFactWords, is_short ? 1 : kMaxWidth);
    return std::move(plan_);
  }

 private:
  void add_items(bool is_decreasing) {
    if (setup_.list) {
      const bool shuffles = shuffles_ && !is_decreasing;
      plan_.add(ListedItems{{{n_}}, tabulate_list(is_decreasing), shuffles}, shuffles ? 2 : 0.1);
      return;
    }
    if (plan_.passes.empty()) plan_.add(UniformItems{{{n_}}, setup_.heaviest}, 0.5);
    if (is_decreasing) plan_.add(SortItems(n_, setup_.heaviest), 1.5);
  }

  // Returns where it starts.
  uint32_t tabulate_list(bool is_decreasing) {
    const std::vector<uint64_t>& weights = setup_.list->weights;
    const uint32_t start = low(plan_.tables.size());
    plan_.tables.resize(start + n_);
    const auto items = std::span(plan_.tables).subspan(start);
    if (setup_.items.is_wide()) {
      std::iota(items.begin(), items.end(), 0U);
    } else {
      std::ranges::transform(weights, items.begin(), [](uint64_t weight) { return low(weight); });
    }
    const auto weight_of = [&](uint32_t item) {
      return setup_.items.is_wide() ? weights[item] : item;
    };
    if (is_decreasing) std::ranges::sort(items, std::greater(), weight_of);
    return start;
  }

  void add_packing(const FirstFitTask& task) {
    // A longer list has a taller tree, and then outgrows the caches.
    const double item_nanoseconds = 10 + std::pow(n_, 0.25) / 3.5;
    Pass& pass = setup_.items.is_wide()
                     ? plan_.add(FirstFit<uint64_t>{setup_.items, task}, 3 * item_nanoseconds)
                     : plan_.add(FirstFit<uint32_t>{setup_.items, task}, item_nanoseconds);
    pass.step_nanoseconds *= n_ / static_cast<double>(pass.steps);
  }

  void add_short_packing(bool is_decreasing, const FirstFitTask& task) {
    using enum ShortFirstFit::Source;
    const uint32_t capacity = low(setup_.items.capacity);
    const ShortFirstFit sampler{.n = n_,
                                .capacity = capacity,
                                .source = setup_.list
                                              ? (shuffles_ && !is_decreasing ? shuffled_list : list)
                                              : (is_decreasing ? sorted_uniform : uniform),
                                .heaviest = setup_.heaviest,
                                .list = setup_.list ? tabulate_list(is_decreasing) : 0,
                                .facts = task.facts,
                                .cell_of = {task.cells, capacity}};
    const double nanoseconds =
        40 + 2 * task.cells + n_ * (0.6 + n_ / (is_decreasing ? 90.0 : 170.0));
    plan_.add(sampler, nanoseconds).busy_counts = 4 * task.cells;
  }

  void add_reports(const Demand& demand, Report report) {
    const uint32_t count = low(demand.statistics.size());
    for (uint32_t first = 0; first < count; first += kMaxValues) {
      report.count = min(count - first, kMaxValues);
      std::vector<int> columns;
      for (uint32_t k = 0; k < report.count; ++k) {
        report.measures.at(k) = find_statistic(demand.statistics[first + k]).measure;
        columns.push_back(static_cast<int>(first + k));
      }
      plan_.add(report, 0).columns = std::move(columns);
    }
  }

  const Setup& setup_;
  uint32_t n_;
  bool shuffles_;
  Plan plan_;
};

}  // namespace

Plan plan_packing(const Setup& setup, const Demand& demand, bool shuffles) {
  Planner planner(setup, shuffles);
  return demand.objects ? std::move(planner).for_objects()
                        : std::move(planner).for_statistics(demand);
}

}  // namespace foata::packing
