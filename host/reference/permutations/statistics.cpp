#include "host/reference/permutations/statistics.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "foata/models/permutations/patterns.hpp"
#include "host/driver/interruption.hpp"
#include "host/models/own/statistics.hpp"
#include "host/reference/permutations/algorithms.hpp"

namespace foata::reference {
namespace {

// The sum of term(i) over the positions from `first` to n, where sigma(i) is sigma[i - 1].
template <class Term>
uint64_t sum_from(uint64_t first, PermutationView sigma, Term term) {
  uint64_t sum = 0;
  for (uint64_t i = first; i <= sigma.size(); ++i) sum += term(i);
  return sum;
}

template <class Compare>
uint64_t count_against_position(PermutationView sigma) {
  return sum_from(1, sigma, [&](uint64_t i) { return Compare{}(sigma[i - 1], i); });
}

template <class Compare>
uint64_t records(PermutationView sigma) {
  uint32_t best = sigma[0];
  return sum_from(1, sigma, [&](uint64_t i) {
    return sigma[i - 1] == (best = std::max(best, sigma[i - 1], Compare{}));
  });
}

uint64_t descents(PermutationView sigma) {
  return sum_from(2, sigma, [&](uint64_t i) { return sigma[i - 2] > sigma[i - 1]; });
}

uint64_t major_index(PermutationView sigma) {
  return sum_from(2, sigma, [&](uint64_t i) { return sigma[i - 2] > sigma[i - 1] ? i - 1 : 0; });
}

uint64_t peaks(PermutationView sigma) {
  return sum_from(3, sigma, [&](uint64_t i) {
    return sigma[i - 3] < sigma[i - 2] && sigma[i - 2] > sigma[i - 1];
  });
}

uint64_t footrule(PermutationView sigma) {
  return sum_from(
      1, sigma, [&](uint64_t i) { return sigma[i - 1] > i ? sigma[i - 1] - i : i - sigma[i - 1]; });
}

uint64_t inversions(PermutationView sigma) {
  const auto smaller_before = encode(sigma);
  return sum_from(1, sigma, [&](uint64_t i) { return i - 1 - smaller_before[i - 1]; });
}

// An entry's last comparison is the one that stops it, unless it passes all before it.
uint64_t insertion_comparisons(PermutationView sigma) {
  return inversions(sigma) + sigma.size() - records<std::greater<>>(sigma);
}

uint64_t longest_run(PermutationView sigma) {
  std::ptrdiff_t longest = 0;
  for (auto start = sigma.begin(), end = start; start != sigma.end(); start = end) {
    end = std::is_sorted_until(start, sigma.end());
    longest = std::max(longest, end - start);
  }
  return static_cast<uint64_t>(longest);
}

struct CycleSummary {
  uint64_t count = 0;
  uint64_t longest = 0;
  uint64_t smallest_maximum = 0;
};

CycleSummary cycles(PermutationView sigma) {
  CycleSummary summary;
  std::vector<bool> visited(sigma.size() + 1);
  uint64_t steps = 0;
  for (uint64_t maximum = sigma.size(); maximum > 0; --maximum) {
    uint64_t length = 0;
    for (uint64_t element = maximum; !visited[element]; element = sigma[element - 1], ++length) {
      interruption_point(++steps);
      visited[element] = true;
    }
    if (length > 0) summary = {summary.count + 1, std::max(summary.longest, length), maximum};
  }
  return summary;
}

template <class Compare>
uint64_t longest_subsequence(PermutationView sigma) {
  std::vector<uint32_t> best_ends;  // of a subsequence of each length
  for (std::size_t i = 0; i < sigma.size(); ++i) {
    interruption_point(i);
    const auto end = std::ranges::lower_bound(best_ends, sigma[i], Compare{});
    if (end == best_ends.end()) {
      best_ends.push_back(sigma[i]);
    } else {
      *end = sigma[i];
    }
  }
  return best_ends.size();
}

// Counts the triples by their middle entry, which leaves 132 with 231 and 213 with 312; the triples
// that start with their smallest or their largest entry then part those.
template <int kPattern>
uint64_t pattern(PermutationView sigma) {
  const auto smaller_before = encode(sigma);
  Uint128 count = 0;
  for (uint64_t i = 0; i < sigma.size(); ++i) {
    const Uint128 left_smaller = smaller_before[i];
    const Uint128 left_larger = i - left_smaller;
    const Uint128 right_smaller = sigma[i] - 1 - left_smaller;
    const Uint128 right_larger = sigma.size() - 1 - i - right_smaller;
    const Uint128 p123 = left_smaller * right_larger;
    const Uint128 p321 = left_larger * right_smaller;
    const Uint128 p132 = right_larger * (right_larger - 1) / 2 - p123;
    const Uint128 p312 = right_smaller * (right_smaller - 1) / 2 - p321;
    switch (kPattern) {
      case 123: count += p123; break;
      case 132: count += p132; break;
      case 213: count += left_larger * right_larger - p312; break;
      case 231: count += left_smaller * right_smaller - p132; break;
      case 312: count += p312; break;
      default: count += p321;
    }
  }
  return static_cast<uint64_t>(count >> dropped_triple_bits(sigma.size()));
}

}  // namespace

uint64_t measure(std::string_view statistic, PermutationView sigma, std::uint32_t predictor_bits) {
  if (const auto* own = find_own_statistic(statistic)) return own->measure(sigma);
  if (statistic.starts_with("minmax_")) {
    const SearchCost cost =
        (statistic.starts_with("minmax_naive") ? naive_min_max : min_max_by_pairs)(sigma,
                                                                                   predictor_bits);
    return statistic.ends_with("misses") ? cost.misses : cost.comparisons;
  }
  static const std::unordered_map<std::string_view, uint64_t (*)(PermutationView)> definitions{
      {"records", records<std::less<>>},
      {"descents", descents},
      {"inversions", inversions},
      {"first", [](PermutationView p) { return widen(p[0]); }},
      {"cycles", [](PermutationView p) { return cycles(p).count; }},
      {"longest_cycle", [](PermutationView p) { return cycles(p).longest; }},
      {"smallest_cycle_maximum", [](PermutationView p) { return cycles(p).smallest_maximum; }},
      {"fixed_points", count_against_position<std::equal_to<>>},
      {"exceedances", count_against_position<std::greater<>>},
      {"anti_exceedances", count_against_position<std::less<>>},
      {"peaks", peaks},
      {"major_index", major_index},
      {"runs", [](PermutationView p) { return descents(p) + 1; }},
      {"longest_run", longest_run},
      {"lis", longest_subsequence<std::less<>>},
      {"lds", longest_subsequence<std::greater<>>},
      {"pattern_123", pattern<123>},
      {"pattern_132", pattern<132>},
      {"pattern_213", pattern<213>},
      {"pattern_231", pattern<231>},
      {"pattern_312", pattern<312>},
      {"pattern_321", pattern<321>},
      {"footrule", footrule},
      {"insertion_swaps", inversions},
      {"insertion_comparisons", insertion_comparisons},
      {"timsort_merge_cost", timsort_merge_cost},
      {"powersort_merge_cost", powersort_merge_cost}};
  return definitions.at(statistic)(sigma);
}

}  // namespace foata::reference
