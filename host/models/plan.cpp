#include "host/models/plan.hpp"

#include <algorithm>

namespace foata {

int Demand::column_of(std::string_view statistic) const {
  const auto found = std::ranges::find(statistics, statistic);
  return found == statistics.end() ? -1 : static_cast<int>(found - statistics.begin());
}

bool Demand::wants_any(std::initializer_list<std::string_view> names) const {
  return std::ranges::any_of(names, [&](std::string_view name) { return column_of(name) >= 0; });
}

uint64_t Plan::steps() const {
  uint64_t total = 0;
  for (const Pass& pass : passes) total += pass.steps;
  return total;
}

double Plan::cpu_seconds() const {
  double nanoseconds = 0;
  for (const Pass& pass : passes)
    nanoseconds += static_cast<double>(pass.steps) * pass.step_nanoseconds;
  return nanoseconds * 1e-9;
}

bool Plan::has_shape(Shape shape) const {
  return std::ranges::count(passes, shape, &Pass::shape) > 0;
}

uint64_t Plan::largest_workspace() const {
  uint64_t words = 0;
  for (const Pass& pass : passes) words = max(words, pass.workspace_words);
  return words;
}

}  // namespace foata
