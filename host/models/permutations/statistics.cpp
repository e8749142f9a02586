#include "host/models/permutations/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foata/core/error.hpp"
#include "foata/models/permutations/patterns.hpp"
#include "host/models/own/statistics.hpp"

namespace foata {
namespace {

ValueRange below_n(uint64_t n) { return {0, n - 1}; }
ValueRange one_to_n(uint64_t n) { return {1, n}; }
ValueRange up_to_n(uint64_t n) { return {0, n}; }
ValueRange up_to_twice_n(uint64_t n) { return {0, 2 * n}; }
ValueRange pairs(uint64_t n) { return {0, n * (n - 1) / 2}; }
ValueRange half_square(uint64_t n) { return {0, n * n / 2}; }
ValueRange merges(uint64_t n) { return {0, 2 * n * static_cast<uint64_t>(std::bit_width(n))}; }

ValueRange density(uint64_t n) {
  if (n < 3) throw BadInput(fmt::format("the densities of patterns need n >= 3, not {}", n));
  const int dropped = dropped_triple_bits(n);
  return {0, static_cast<uint64_t>(triples(n) >> dropped),
          std::ldexp(static_cast<double>(triples(n)), -dropped)};
}

struct Definition {
  std::string_view name;
  ValueRange (*range)(uint64_t n);
  std::string_view help;
};

constexpr std::size_t kDefaults = 4;
constexpr auto kDefinitions = std::to_array<Definition>({
    {"records", one_to_n, "Entries larger than all before them"},
    {"descents", below_n, "Entries smaller than the one before"},
    {"inversions", pairs, "Pairs of entries in decreasing order"},
    {"first", one_to_n, "The first value"},
    {"cycles", one_to_n, "Cycles"},
    {"fixed_points", up_to_n, "Positions i with sigma(i) = i"},
    {"longest_cycle", one_to_n, "The length of the longest cycle"},
    {"exceedances", below_n, "Positions i with sigma(i) > i"},
    {"anti_exceedances", below_n, "Positions i with sigma(i) < i"},
    {"smallest_cycle_maximum", one_to_n, "The least of the cycles' largest elements"},
    {"peaks", below_n, "Entries larger than both neighbours"},
    {"major_index", pairs, "The sum of the positions i with sigma(i) > sigma(i+1)"},
    {"runs", one_to_n, "Ascending runs"},
    {"longest_run", one_to_n, "The length of the longest ascending run"},
    {"lis", one_to_n, "The length of a longest increasing subsequence"},
    {"lds", one_to_n, "The length of a longest decreasing subsequence"},
    {"pattern_123", density, "The share of all triples that are in the order 123"},
    {"pattern_132", density, "The same for 132"},
    {"pattern_213", density, "The same for 213"},
    {"pattern_231", density, "The same for 231"},
    {"pattern_312", density, "The same for 312"},
    {"pattern_321", density, "The same for 321"},
    {"footrule", half_square, "The sum of |sigma(i) - i|"},
    {"insertion_swaps", pairs, "Insertion sort's swaps"},
    {"insertion_comparisons", [](uint64_t n) { return pairs(n + 1); },
     "Insertion sort's comparisons"},
    {"minmax_naive_comparisons", up_to_twice_n,
     "Comparisons of the naive search for the minimum and maximum"},
    {"minmax_pairs_comparisons", up_to_twice_n, "Comparisons of the search by pairs"},
    {"minmax_naive_misses", up_to_twice_n, "Branch mispredictions of the naive search"},
    {"minmax_pairs_misses", up_to_twice_n, "Branch mispredictions of the search by pairs"},
    {"timsort_merge_cost", merges, "The total length that Timsort merges"},
    {"powersort_merge_cost", merges, "The total length that Powersort merges"},
});

}  // namespace

std::vector<StatisticInfo> permutation_statistics() {
  std::vector<StatisticInfo> statistics;
  statistics.reserve(kDefinitions.size());
  for (const Definition& definition : kDefinitions) {
    statistics.push_back({std::string(definition.name), std::string(definition.help),
                          statistics.size() < kDefaults});
  }
  for (const OwnStatisticInfo& own : own_statistics()) statistics.push_back({own.name, own.help});
  return statistics;
}

ValueRange permutation_range(std::string_view statistic, uint64_t n) {
  if (const auto* own = find_own_statistic(statistic)) return own->range;
  return std::ranges::find(kDefinitions, statistic, &Definition::name)->range(n);
}

ParameterInfo predictor_bits_parameter() {
  return {.name = "predictor-bits",
          .help = "The bits of each branch predictor, 1 unless given",
          .kind = ParameterInfo::Count{1, 2}};
}

uint32_t predictor_bits_of(const Parameters& parameters) {
  return parameters.has("predictor-bits") ? low(parameters.count("predictor-bits")) : 1;
}

}  // namespace foata
