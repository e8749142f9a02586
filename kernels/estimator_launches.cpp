#include "kernels/estimator_launches.hpp"

#include <algorithm>
#include <cstring>

#include "host/tally/units.hpp"
#include "kernels/estimator_kernels.hpp"

namespace foata::gpu {
namespace {

constexpr uint32_t kThreads = block_threads(Shape::lanes);

template <class Task>
void set_task(Launch& arguments, const Task& task) {
  static_assert(sizeof task <= sizeof arguments.sampler);
  std::memcpy(arguments.sampler.data(), &task, sizeof task);
}

void launch_difference(const Difference& difference, const Work& work, const BatchMemory& memory,
                       Launch arguments) {
  const auto row_of = [&](uint64_t column) {
    return memory.values.get() + column * memory.capacity;
  };
  set_task(arguments, difference);
  arguments.count_cell = work.layout->count_cell + difference.first_count;
  arguments.targets[1].row = row_of(difference.x.column);
  arguments.targets[2].row = row_of(difference.y.column);
  if (difference.column >= 0) {
    const auto column = static_cast<uint64_t>(difference.column);
    arguments.targets[0] = {work.tallies, work.layout->columns[column], 0, row_of(column)};
    arguments.shared_bins = work.layout->columns[column].bin_cells();
  }
  launch(difference_kernel(), divide_up(arguments.samples, kUnitsPerBlock), kThreads,
         arguments.shared_bins * sizeof(uint32_t), arguments);
}

void launch_unit_products(const Work& work, const BatchMemory& memory, Launch arguments) {
  const UnitLayout& units = *work.units;
  arguments.count_cell = work.layout->count_cell + units.first_count;
  arguments.targets[0].row = memory.values.get();
  UnitTask task{.strata = units.strata,
                .unit = units.unit,
                .stratum_cells = units.stratum_cells,
                .row_length = memory.capacity};
  const uint32_t blocks_each = divide_up(arguments.samples / units.unit, kUnitsPerBlock);
  for (std::size_t first = 0; first < units.products.size(); first += task.products.size()) {
    task.product_count = low(std::min(task.products.size(), units.products.size() - first));
    std::copy_n(&units.products[first], task.product_count, task.products.begin());
    set_task(arguments, task);
    launch(unit_kernel(), blocks_each * task.product_count, kThreads, 0, arguments);
  }
}

}  // namespace

void launch_estimator(const Plan& plan, const Work& work, const BatchMemory& memory, Launch common,
                      SampleRange range) {
  common.first_sample = range.first;
  common.samples = low(range.count);
  for (const auto& difference : plan.differences)
    launch_difference(*difference, work, memory, common);
  if (work.units != nullptr) launch_unit_products(work, memory, common);
}

}  // namespace foata::gpu
