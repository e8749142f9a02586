#include "host/data/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "foata/core/error.hpp"
#include "host/cpu/memory.hpp"
#include "host/cpu/run_plan.hpp"
#include "host/driver/job.hpp"
#include "host/io/table.hpp"
#include "host/models/formula_statistics.hpp"
#include "host/models/permutations/planner.hpp"
#include "host/models/permutations/statistics.hpp"
#include "host/request/formula.hpp"

namespace foata {
namespace {

// Densities at different lengths have different divisors, so they are restated in this one.
constexpr double kCommonDivisor = 0x1p53;

std::pair<uint64_t, uint64_t> shortest_and_longest(const Permutations& data) {
  std::pair extremes(data[0].size(), data[0].size());
  for (std::size_t s = 1; s < data.size(); ++s) {
    extremes = {min(extremes.first, data[s].size()), max(extremes.second, data[s].size())};
  }
  return extremes;
}

// In a formula, n is the length of each permutation.
void work_out(const std::string& item, const Permutations& data, Measurements& measured) {
  const auto column_of = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(measured.statistics, name) -
                                    measured.statistics.begin());
  };
  const std::string name = defined_name(item);
  Formula formula(item.substr(name.size() + 1), {});
  std::vector<std::size_t> operands;
  std::ranges::transform(formula.unknowns(), std::back_inserter(operands), column_of);
  const std::size_t first = column_of(name) * data.size();
  for (std::size_t s = 0; s < data.size(); ++s) {
    std::ranges::transform(operands, formula.arguments().begin(), [&](std::size_t c) {
      return c < measured.ranges.size() ? measured.ranges[c].value_of(measured.of(c)[s])
                                        : static_cast<double>(data[s].size());
    });
    const double value = formula.value();
    if (!std::isfinite(value)) {
      throw BadInput(fmt::format("{} is {} for permutation {}", name,
                                 std::isnan(value) ? "NaN" : "infinite", s + 1));
    }
    measured.values[first + s] = std::bit_cast<uint64_t>(value + 0.0);  // -0 becomes 0
  }
}

ValueRange range_seen(std::span<const uint64_t> values, const ValueRange& possible) {
  const auto [least, greatest] = std::ranges::minmax(values, [&](uint64_t a, uint64_t b) {
    return possible.is_real ? possible.value_of(a) < possible.value_of(b) : a < b;
  });
  return {.least = least, .greatest = greatest, .is_real = possible.is_real};
}

}  // namespace

Measurements measure(const Permutations& data, const std::vector<std::string>& statistics,
                     uint32_t predictor_bits) {
  const auto [shortest, longest] = shortest_and_longest(data);
  const Setting setting({.model = "uniform",
                         .parameters = {{"n", std::to_string(shortest)}},
                         .statistics = statistics},
                        Use::sampling);
  const Demand demand{.statistics = setting.statistics};
  Measurements result{.statistics = demand.statistics, .permutations = data.size()};
  require_host_memory(
      static_cast<long double>(data.size()) * demand.statistics.size() * sizeof(uint64_t),
      "measuring all these permutations");
  result.values.resize(demand.statistics.size() * data.size());
  for (const std::string& name : demand.statistics) {
    if (std::ranges::count(setting.model.statistics, name, &StatisticInfo::name) == 0) {
      result.ranges.push_back(setting.experiment->range_of(name));
      continue;
    }
    ValueRange range = permutation_range(name, longest);
    const ValueRange smallest = permutation_range(name, shortest);
    if (range.divisor != smallest.divisor)
      range = {0, static_cast<uint64_t>(kCommonDivisor), kCommonDivisor};
    result.ranges.push_back(range);
  }

  const Buffer<uint32_t> workspace(
      plan_measuring(low(longest), predictor_bits, demand).largest_workspace());
  const Isa isa = usable_isas().back();
  for (uint64_t first = 0, end = 0; first < data.size(); first = end) {
    const uint64_t n = data[first].size();
    while (end < data.size() && data[end].size() == n) ++end;
    const Chunk chunk{
        .samples = low(end - first),
        .objects = const_cast<uint32_t*>(data[first].data()),  // these passes only read
        .workspace = workspace.data(),
        .keep_going = [](void* /*listener*/, uint64_t /*steps*/) { return true; }};
    run_plan(plan_measuring(low(n), predictor_bits, demand), isa, chunk, &result.values[first],
             data.size());
    for (std::size_t c = 0; c < result.ranges.size(); ++c) {
      if (result.ranges[c].divisor != kCommonDivisor) continue;
      const long double scale =
          kCommonDivisor /
          static_cast<long double>(permutation_range(result.statistics[c], n).divisor);
      for (uint64_t& value :
           std::span(result.values).subspan(c * data.size() + first, end - first)) {
        value = static_cast<uint64_t>(std::llround(value * scale));
      }
    }
  }
  for (const std::string& item : statistics) {
    if (defines_statistic(item)) work_out(item, data, result);
  }
  return result;
}

std::vector<StatisticResult> summarise(const Measurements& measurements) {
  std::vector<StatisticResult> results;
  for (std::size_t c = 0; c < measurements.statistics.size(); ++c) {
    const auto values = measurements.of(c);
    const TallyLayout layout({choose_bins(range_seen(values, measurements.ranges[c]), {})}, false,
                             0);
    std::vector<uint64_t> cells(layout.cells);
    tally_values(layout, values.data(), 0, values.size(), cells.data());
    Tally tally(layout);
    tally.add(layout, values.size(), cells.data());
    results.push_back({.name = measurements.statistics[c],
                       .sampled = summarise(tally, layout.columns[0], measurements.ranges[c])});
  }
  return results;
}

std::vector<std::string> describe_reading(const Permutations& data, bool raw) {
  const auto [shortest, longest] = shortest_and_longest(data);
  const std::string lengths =
      format_count(shortest) + (shortest < longest ? " to " + format_count(longest) : "");
  const std::string form =
      raw ? fmt::format(
                "the ranks of the numbers; {} tied, and of equal numbers the earlier counts as "
                "smaller",
                format_count(data.tied_entries))
          : fmt::format("in one-line form, with values from {}", data.counted_from_zero ? 0 : 1);
  std::vector<std::string> sentences{fmt::format("{} permutation{} of length {}: {}.",
                                                 format_count(data.size()),
                                                 data.size() == 1 ? "" : "s", lengths, form)};
  sentences.insert(sentences.end(), data.notes.begin(), data.notes.end());
  return sentences;
}

}  // namespace foata
