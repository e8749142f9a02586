#include "host/theory/permutations/theories.hpp"

#include <cmath>

#include "host/theory/permutations/ewens_grid.hpp"
#include "host/theory/permutations/ewens_laws.hpp"
#include "host/theory/permutations/ewens_moments.hpp"
#include "host/theory/permutations/facts.hpp"
#include "host/theory/permutations/limits.hpp"
#include "host/theory/permutations/mallows_grid.hpp"
#include "host/theory/permutations/mallows_laws.hpp"
#include "host/theory/permutations/mallows_moments.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/permutations/mispredictions.hpp"
#include "host/theory/permutations/record_biased_grid.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/theory/permutations/record_biased_moments.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"

namespace foata {
namespace {

using std::uint32_t;
using std::uint64_t;

// Up to these n a law takes about a tenth of a second: by the order of its recurrence.
constexpr uint64_t kQuickLawN = 10'000;
constexpr uint64_t kQuickCubicLawN = 500;

// A statistic's functions of n and the model's parameter.
struct Formulas {
  Moments (*moments)(uint64_t, double);
  DiscreteLaw (*law)(uint64_t, double) = nullptr;
  uint64_t largest_n = 0;
  LimitLaws (*limits)(uint64_t, double) = nullptr;
  uint64_t quick_n = kQuickLawN;
};

FactTable at_parameters(uint64_t n, double parameter,
                        std::initializer_list<std::pair<std::string_view, Formulas>> rows) {
  FactTable table;
  for (const auto& [name, formulas] : rows) {
    StatisticFacts& known = table[name];
    known.moments = std::bind_front(formulas.moments, n, parameter);
    if (formulas.limits != nullptr) known.limits = std::bind_front(formulas.limits, n, parameter);
    if (formulas.law == nullptr) continue;
    known.law = std::bind_front(formulas.law, n, parameter);
    known.law_effort = n <= formulas.quick_n     ? Effort::quick
                       : n <= formulas.largest_n ? Effort::slow
                                                 : Effort::refused;
  }
  return table;
}

StatisticFacts stated(double mean, std::optional<double> variance = {}) {
  return {.moments = [=] { return Moments{mean, variance}; }};
}

void add_code_means(uint64_t n, const InsertionCode& code, uint32_t predictor_bits,
                    FactTable& table) {
  for (const auto& row : {std::pair("insertion_comparisons", &mean_insertion_sort_comparisons),
                          {"major_index", &mean_major_index},
                          {"peaks", &mean_peaks}}) {
    table[row.first].moments = [=] { return Moments{row.second(n, code)}; };
  }
  const Predictor predictor = predictor_bits == 1 ? Predictor::kOneBit : Predictor::kTwoBit;
  for (const auto& row : {std::pair("minmax_naive_misses", MinMaxSearch::kNaive),
                          {"minmax_pairs_misses", MinMaxSearch::kPairs}}) {
    table[row.first].moments = [=] {
      return Moments{mean_mispredictions(n, code, row.second, predictor).total()};
    };
  }
}

FactTable record_biased_table(uint64_t n, double theta, uint32_t predictor_bits) {
  using namespace record_biased;
  FactTable table = at_parameters(
      n, theta,
      {{"records", {records, records_law, kLargestRecordsLawN, records_limit_laws}},
       {"descents", {descents, descents_law, kLargestDescentsLawN, descents_limit_laws}},
       {"inversions",
        {inversions, inversions_law, kLargestInversionsLawN, inversions_limit_laws,
         kQuickCubicLawN}},
       {"first", {first, first_law, kLargestFirstLawN, first_limit_laws}}});
  const auto add_shape = [&](std::string_view name, auto shape) {
    table[name].moments = [=, first_two = table[name].moments] {
      Moments moments = first_two();
      moments.shape = shape(n, theta);
      return moments;
    };
  };
  add_shape("records", records_shape);
  add_shape("inversions", inversions_shape);
  add_code_means(n, insertion_code(theta), predictor_bits, table);
  return table;
}

FactTable mallows_table(uint64_t n, double q, uint32_t predictor_bits) {
  using namespace mallows;
  FactTable table = at_parameters(
      n, q,
      {{"records", {records, records_law, kLargestRecordsLawN, records_limit_laws}},
       {"descents", {descents, descents_law, kLargestDescentsLawN, descents_limit_laws, 1000}},
       {"inversions",
        {inversions, inversions_law, kLargestInversionsLawN, inversions_limit_laws,
         kQuickCubicLawN}},
       {"first", {first, first_law, kLargestFirstLawN, first_limit_laws}}});
  add_code_means(n, insertion_code(q), predictor_bits, table);
  return table;
}

FactTable ewens_table(uint64_t n, double theta) {
  using namespace ewens;
  namespace twin = record_biased;
  FactTable table = at_parameters(
      n, theta,
      {{"cycles", {cycles, cycles_law, twin::kLargestRecordsLawN, twin::records_limit_laws}},
       {"exceedances",
        {exceedances, exceedances_law, twin::kLargestDescentsLawN, twin::descents_limit_laws}},
       {"anti_exceedances",
        {anti_exceedances, anti_exceedances_law, twin::kLargestDescentsLawN,
         twin::descents_limit_laws}},
       {"smallest_cycle_maximum",
        {smallest_cycle_maximum, smallest_cycle_maximum_law, twin::kLargestFirstLawN,
         twin::first_limit_laws}},
       {"fixed_points",
        {fixed_points, fixed_points_law, kLargestFixedPointsLawN, fixed_points_limit_laws}},
       {"first", {first, first_law, kLargestFirstLawN}},
       {"descents", {descents}},
       {"inversions", {inversions}}});
  if (n == 1) return table;
  const auto size = static_cast<double>(n);
  table["major_index"] = stated(size * (size - 1) / 2 * descent_probability(n, theta));
  table["footrule"] = stated(size * (size * size - 1) / 3 / (theta + (size - 1)));
  return table;
}

FactTable uniform_table(uint64_t n, uint32_t predictor_bits) {
  FactTable table = record_biased_table(n, 1, predictor_bits);
  table.merge(ewens_table(n, 1));
  table["major_index"] = table.at("inversions");  // MacMahon
  const auto size = static_cast<double>(n);
  table["footrule"] =
      stated((size * size - 1) / 3, n == 1 ? 0 : (size + 1) * (2 * size * size + 7) / 45);
  if (n >= 4) table["peaks"] = stated((size - 2) / 3, 2 * (size + 1) / 45);
  if (n < 3) return table;
  const double denominator = 600 * size * (size - 1) * (size - 2);
  for (const char* monotone : {"pattern_123", "pattern_321"})
    table[monotone] = stated(1.0 / 6, ((39 * size + 102) * size - 157) / denominator);
  for (const char* other : {"pattern_132", "pattern_213", "pattern_231", "pattern_312"})
    table[other] = stated(1.0 / 6, ((21 * size + 78) * size + 77) / denominator);
  return table;
}

// `steps` estimates the work; every run with a grid pays for a quick one.
Effort effort_of_grid(bool is_allowed, double steps) {
  constexpr double kQuickSteps = 2e5;
  return !is_allowed ? Effort::refused : steps <= kQuickSteps ? Effort::quick : Effort::slow;
}

Effort always_quick(uint32_t /*size*/) { return Effort::quick; }

}  // namespace

std::unique_ptr<Theory> record_biased_theory(uint64_t n, double theta, uint32_t predictor_bits) {
  const auto grid_effort = [n](uint32_t size) {
    return effort_of_grid(n <= record_biased::kLargestGridN, size * std::sqrt(n));
  };
  return make_theory({n,
                      predictor_bits,
                      {"records", theta},
                      theta == 1 ? uniform_table(n, predictor_bits)
                                 : record_biased_table(n, theta, predictor_bits),
                      std::bind_front(record_biased::expected_grid, n, theta),
                      grid_effort,
                      std::bind_front(record_biased::permuton, n, theta)});
}

std::unique_ptr<Theory> ewens_theory(uint64_t n, double theta, uint32_t predictor_bits) {
  return make_theory({n,
                      predictor_bits,
                      {"cycles", theta},
                      theta == 1 ? uniform_table(n, predictor_bits) : ewens_table(n, theta),
                      std::bind_front(ewens::expected_grid, n, theta),
                      always_quick,
                      std::bind_front(ewens::permuton, n, theta)});
}

std::unique_ptr<Theory> mallows_theory(uint64_t n, double q, uint32_t predictor_bits) {
  const auto grid_effort = [n](uint32_t size) {
    return effort_of_grid(n <= mallows::kLargestGridN && size <= mallows::kLargestExpectedGridSize,
                          static_cast<double>(n) + std::sqrt(n) * size * size);
  };
  return make_theory(
      {n,
       predictor_bits,
       {"inversions", q},
       q == 1 ? uniform_table(n, predictor_bits) : mallows_table(n, q, predictor_bits),
       std::bind_front(mallows::expected_grid, n, q),
       grid_effort,
       std::bind_front(mallows::permuton, n, q)});
}

std::unique_ptr<Theory> uniform_theory(uint64_t n, uint32_t predictor_bits) {
  const auto permuton = [](uint32_t size) {
    return Permuton{.regime = "uniform", .grid = ewens::permuton_grid(0, size)};
  };
  return make_theory({n,
                      predictor_bits,
                      {"records", 1},
                      uniform_table(n, predictor_bits),
                      std::bind_front(ewens::expected_grid, n, 1.0),
                      always_quick,
                      permuton});
}

}  // namespace foata
