#include "host/models/permutations/planner.hpp"

#include <algorithm>

#include "foata/models/permutations/code_grid.hpp"
#include "foata/models/permutations/code_statistics.hpp"
#include "foata/models/permutations/cycle_statistics.hpp"
#include "foata/models/permutations/decode.hpp"
#include "foata/models/permutations/linear_samplers.hpp"
#include "foata/models/permutations/mallows.hpp"
#include "foata/models/permutations/merge_cost.hpp"
#include "foata/models/permutations/min_max.hpp"
#include "foata/models/permutations/monotone_subsequence.hpp"
#include "foata/models/permutations/order_statistics.hpp"
#include "foata/models/permutations/patterns.hpp"
#include "foata/models/permutations/permutation_grid.hpp"
#include "foata/models/permutations/profiles.hpp"
#include "foata/models/permutations/record_biased.hpp"
#include "host/models/own/statistics.hpp"

namespace foata {
namespace {

using Names = std::initializer_list<std::string_view>;

// Each list names the values of one sampler, in its order.
const Names kFour{"records", "descents", "inversions", "first"};
const Names kRunShape{"records", "descents", "runs", "peaks", "major_index", "longest_run"};
const Names kInsertionSort{"inversions", "insertion_swaps", "insertion_comparisons"};
const Names kMinMax{"minmax_naive_comparisons", "minmax_pairs_comparisons", "minmax_naive_misses",
                    "minmax_pairs_misses"};
const Names kMergeCosts{"timsort_merge_cost", "powersort_merge_cost"};
const Names kPatterns{"pattern_123", "pattern_132", "pattern_213",
                      "pattern_231", "pattern_312", "pattern_321"};
const Names kDisplacements{"first", "fixed_points", "exceedances", "anti_exceedances", "footrule"};
const Names kCycles{"cycles", "longest_cycle", "smallest_cycle_maximum"};

// Up to this length, the objects of a whole vector of samples still fit in cache.
constexpr uint32_t kLongestObjectsBesideLanes = 4096;
// Longer codes fill the lanes by themselves, and side by side they may share few sets of the cache.
constexpr uint32_t kLongestCodeOnLanes = 500;
// Up to this size a CPU's lanes seat a restaurant in quadratic time quicker than a core in linear.
constexpr uint32_t kLargestRestaurantOnLanes = 64;
// Past this length, storing a code to read it faster would cost too much memory.
constexpr uint32_t kLongestOptionalObject = 10'000'000;

// Builds a plan in which each statistic comes from the first sampler that offers it.
class Planner {
 public:
  Planner(Demand demand, uint32_t n, uint32_t predictor_bits)
      : missing_(std::move(demand)), n_(n), predictor_bits_(predictor_bits) {}

  bool is_missing_any() const {
    return !std::ranges::all_of(missing_.statistics, &std::string::empty);
  }

  template <class S>
  void offer(const S& sampler, double step_nanoseconds, Names names) {
    if (!missing_.wants_any(names)) return;
    for (const int column : plan.add(sampler, step_nanoseconds, missing_, names).columns) {
      if (column >= 0) missing_.statistics[static_cast<std::size_t>(column)].clear();
    }
  }

  template <class Code>
  void offer_on_lanes(const Code& code, double draw_nanoseconds) {
    offer(ReadCode<Code, RunShape>{code, {n_}}, draw_nanoseconds + 0.1, kRunShape);
    offer(ReadCode<Code, InsertionSort>{code, {}}, draw_nanoseconds, kInsertionSort);
    offer(ReadCode<Code, MinMaxSearches>{code, {n_, predictor_bits_}}, draw_nanoseconds + 0.2,
          kMinMax);
  }

  void offer_from_object(bool holds_code) {
    offer(ReadObject<RunShape>{{n_}, {n_}, holds_code}, 1, kRunShape);
    offer(ReadObject<InsertionSort>{{n_}, {}, holds_code}, holds_code ? 0.5 : 4, kInsertionSort);
    offer(ReadObject<MinMaxSearches>{{n_}, {n_, predictor_bits_}, holds_code}, 2, kMinMax);
    offer(ReadObject<MergeCosts>{{n_}, {n_}, holds_code}, 10, kMergeCosts);
  }

  void offer_from_permutation() {
    offer(Displacements{{n_}}, 0.2, kDisplacements);
    offer(Cycles{{n_}}, 5, kCycles);
    offer_from_object(false);
    offer(ReadObject<Patterns>{{n_}, {n_, dropped_triple_bits(n_)}}, 5, kPatterns);
    offer(MonotoneSubsequence{{n_}, true}, 8, {"lis"});
    offer(MonotoneSubsequence{{n_}, false}, 8, {"lds"});
    for (const std::string& name : missing_.statistics) {
      if (const auto* own = find_own_statistic(name)) own->add_pass(plan, n_, missing_);
    }
  }

  Plan plan;

 private:
  Demand missing_;
  uint32_t n_;
  uint32_t predictor_bits_;
};

template <class Code>
void offer_four(Planner& planner, const Code& code, double draw_nanoseconds, bool on_lanes,
                Names names) {
  if (on_lanes) {
    planner.offer(CodeStatistics<Code>{code}, draw_nanoseconds, names);
  } else {
    planner.offer(TeamCodeStatistics<Code>{code}, 2 * draw_nanoseconds, names);
  }
}

template <class Code>
void plan_decoded(Planner& planner, const Code& code, double draw_nanoseconds,
                  const PermutationSetup& setup, const Demand& demand) {
  Plan& plan = planner.plan;
  const uint32_t n = setup.n;
  const bool builds = demand.objects || demand.wants_any(kPatterns) || demand.wants_any(kCycles) ||
                      std::ranges::any_of(demand.statistics, find_own_statistic) ||
                      demand.wants_any({"lis", "lds", "fixed_points", "exceedances",
                                        "anti_exceedances", "footrule"});
  const bool stores = builds || demand.wants_any(kMergeCosts);
  const bool on_lanes =
      !(demand.few_samples && n > kCodeTile) && !(stores && n > kLongestObjectsBesideLanes);

  offer_four(planner, code, draw_nanoseconds, on_lanes, kFour);
  if (on_lanes || (!stores && n > kLongestOptionalObject))
    planner.offer_on_lanes(code, draw_nanoseconds);
  if (setup.grid_size > 1) {
    plan.add(CodeGrid<Code>{code, setup.grid_size},
             draw_nanoseconds + 1.3 * divide_up(setup.grid_size, 64U));
  }
  if (setup.profiles)
    plan.add(CodeProfiles<Code>(code), 3 * draw_nanoseconds).first_count = setup.grid_cells();
  if (!builds && !planner.is_missing_any()) return;

  plan.object_words = n;
  if (builds && n <= SmallPermutation<Code>::kMaxSize) {
    plan.add(SmallPermutation<Code>{code}, 2 * draw_nanoseconds);
  } else {
    plan.add(DrawCode<Code>(code), 2 * draw_nanoseconds);
    planner.offer_from_object(true);
    if (demand.wants_any(kPatterns) && n <= DecodeWithPatterns::kMaxSize) {
      planner.offer(DecodeWithPatterns{{{n}}, {n, dropped_triple_bits(n)}}, 8, kPatterns);
    } else if (builds) {
      plan.add(DecodeCode{{n}}, 4);
    }
  }
  planner.offer_from_permutation();
}

void plan_from_choices(Planner& planner, const RecordBiasedCode& code, double draw_nanoseconds,
                       const PermutationSetup& setup, const Demand& demand) {
  Plan& plan = planner.plan;
  const uint32_t n = setup.n;
  // Only the number of zero choices shows without the permutation.
  const std::string zeros = setup.construction == Construction::restaurant ? "cycles" : "records";
  if (demand.statistics == std::vector{zeros} && setup.grid_size == 0 && !setup.profiles) {
    return offer_four(planner, code, draw_nanoseconds, !demand.few_samples, {zeros});
  }
  plan.object_words = n;
  const bool is_restaurant = setup.construction == Construction::restaurant;
  const bool is_seated = is_restaurant && n <= kLargestRestaurantOnLanes && !demand.on_gpu;
  if (is_seated) {
    plan.add(SmallPermutation<RecordBiasedCode>{.code = code, .is_restaurant = true},
             2 * draw_nanoseconds);
  } else if (n <= kLongestCodeOnLanes) {
    plan.add(DrawShortCode<RecordBiasedCode>{code}, draw_nanoseconds);
  } else {
    plan.add(DrawCode<RecordBiasedCode>(code), 2 * draw_nanoseconds);
  }
  if (is_restaurant && !is_seated) plan.add(Restaurant{{n}}, 1);
  if (setup.construction == Construction::restaurant_then_foata)
    plan.add(RestaurantThenFoata{{{n}}}, 1.3);
  if (setup.construction == Construction::word) plan.add(WordSampler{{{n}}}, 2);
  if (setup.construction == Construction::diagram) plan.add(DiagramSampler{{{n}}}, 0.7);
  if (setup.grid_size > 0) plan.add(PermutationGrid{{n}, setup.grid_size}, 5);
  if (setup.profiles) plan.add(PermutationProfiles{{n}}, 1).first_count = setup.grid_cells();
  planner.offer_from_permutation();
}

}  // namespace

template <class Code>
Plan plan_sampling(const Code& code, double draw_nanoseconds, const PermutationSetup& setup,
                   const Demand& demand) {
  Planner planner(demand, setup.n, setup.predictor_bits);
  if (setup.construction == Construction::decoding) {
    plan_decoded(planner, code, draw_nanoseconds, setup, demand);
  } else if constexpr (std::is_same_v<Code, RecordBiasedCode>) {
    plan_from_choices(planner, code, draw_nanoseconds, setup, demand);
  }
  return std::move(planner.plan);
}

template Plan plan_sampling(const RecordBiasedCode&, double, const PermutationSetup&,
                            const Demand&);
template Plan plan_sampling(const MallowsCode&, double, const PermutationSetup&, const Demand&);

Plan plan_measuring(uint32_t n, uint32_t predictor_bits, const Demand& demand) {
  Planner planner(demand, n, predictor_bits);
  planner.plan.object_words = n;
  planner.offer_from_permutation();
  return std::move(planner.plan);
}

}  // namespace foata
