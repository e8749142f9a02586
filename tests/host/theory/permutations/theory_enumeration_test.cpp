#include <gtest/gtest.h>

#include <utility>

#include "host/theory/discrete_law.hpp"
#include "host/theory/permutations/ewens_grid.hpp"
#include "host/theory/permutations/ewens_laws.hpp"
#include "host/theory/permutations/ewens_moments.hpp"
#include "host/theory/permutations/mallows_grid.hpp"
#include "host/theory/permutations/mallows_laws.hpp"
#include "host/theory/permutations/mallows_moments.hpp"
#include "host/theory/permutations/mallows_positions.hpp"
#include "host/theory/permutations/mispredictions.hpp"
#include "host/theory/permutations/record_biased_grid.hpp"
#include "host/theory/permutations/record_biased_laws.hpp"
#include "host/theory/permutations/record_biased_moments.hpp"
#include "host/theory/permutations/record_biased_positions.hpp"
#include "tests/host/theory/closeness.hpp"
#include "tests/host/theory/permutations/weighted_enumeration.hpp"

namespace foata::enumeration {
namespace {

std::size_t smallest_cycle_maximum(const Permutation& sigma) {
  std::size_t i = 0;
  while (!is_cycle_maximum(sigma, i)) ++i;
  return i + 1;
}

std::size_t major_index(const Permutation& sigma) {
  std::size_t sum = 0;
  for (std::size_t i = 1; i < sigma.size(); ++i) sum += is_descent(sigma, i) ? i : 0;
  return sum;
}

bool is_peak(const Permutation& sigma, std::size_t i) {
  return i > 0 && i + 1 < sigma.size() && sigma[i - 1] < sigma[i] && sigma[i] > sigma[i + 1];
}

std::size_t insertion_sort_comparisons(Permutation sigma) {
  std::size_t comparisons = 0;
  for (std::size_t j = 1; j < sigma.size(); ++j) {
    for (std::size_t i = j; i > 0; --i) {
      ++comparisons;
      if (sigma[i - 1] < sigma[i]) break;
      std::swap(sigma[i - 1], sigma[i]);
    }
  }
  return comparisons;
}

std::size_t mispredictions(const Permutation& sigma, MinMaxSearch search, Predictor predictor) {
  const int top = predictor == Predictor::kOneBit ? 1 : 3;
  std::size_t misses = 0;
  const auto branch = [&](int& counter, bool outcome) {
    misses += (2 * counter > top) != outcome ? 1 : 0;
    counter = std::clamp(counter + (outcome ? 1 : -1), 0, top);
    return outcome;
  };
  int pair_counter = 0;
  int min_counter = 0;
  int max_counter = 0;
  std::size_t low = 0;
  std::size_t high = 0;
  for (std::size_t i = 0; i < sigma.size();) {
    const bool at_start = i == 0;
    std::size_t smaller = sigma[i++];
    std::size_t larger = smaller;
    if (search == MinMaxSearch::kPairs && i < sigma.size()) {
      larger = sigma[i++];
      if (!branch(pair_counter, smaller < larger)) std::swap(smaller, larger);
    }
    if (at_start || branch(min_counter, smaller < low)) low = smaller;
    if (at_start || branch(max_counter, larger > high)) high = larger;
  }
  return misses;
}

using LawFunction = DiscreteLaw (*)(std::uint64_t, double);
using MomentsFunction = Moments (*)(std::uint64_t, double);
using PositionFunction = double (*)(std::uint64_t, double);

// One model at one n and parameter.
struct Case {
  std::size_t n;
  double parameter;
  Model model;

  double mean(const Statistic& statistic) const { return moments_of(model.law(statistic)).mean; }

  void expect_law(const char* name, const Statistic& statistic, MomentsFunction moments,
                  LawFunction law) const {
    SCOPED_TRACE(name);
    const DiscreteLaw expected = model.law(statistic);
    const DiscreteLaw actual = law(n, parameter);
    EXPECT_TRUE(is_close(moments(n, parameter), moments_of(expected)));
    for (std::uint64_t value = 0; value <= n * n; ++value) {
      const double probability = probability_of(expected, value);
      EXPECT_NEAR(probability_of(actual, value), probability, 1e-13 * probability + 1e-290);
    }
  }

  void expect_grids(GridMass (*grid)(std::uint64_t, double, std::uint32_t)) const {
    for (const std::uint32_t size : {1U, 3U, 4U, 7U}) {
      EXPECT_TRUE(has_masses(grid(n, parameter, size), model.grid(size))) << "size " << size;
    }
  }

  void expect_positions(PositionFunction record, PositionFunction descent) const {
    for (std::size_t i = 0; i < n; ++i) {
      EXPECT_TRUE(is_close(record(i + 1, parameter),
                           mean([i](const Permutation& sigma) { return is_record(sigma, i); })));
      EXPECT_TRUE(is_close(descent(i + 1, parameter),
                           mean([i](const Permutation& sigma) { return is_descent(sigma, i); })));
    }
  }

  void expect_code_means(const InsertionCode& code) const {
    EXPECT_TRUE(is_close(mean_major_index(n, code), mean(major_index)));
    EXPECT_TRUE(is_close(mean_peaks(n, code), mean(count_of(is_peak))));
    EXPECT_TRUE(
        is_close(mean_insertion_sort_comparisons(n, code), mean(insertion_sort_comparisons)));
    for (const MinMaxSearch search : {MinMaxSearch::kNaive, MinMaxSearch::kPairs}) {
      for (const Predictor predictor : {Predictor::kOneBit, Predictor::kTwoBit}) {
        EXPECT_NEAR(
            mean_mispredictions(n, code, search, predictor).total(),
            mean([=](const auto& sigma) { return mispredictions(sigma, search, predictor); }),
            1e-14);
      }
    }
  }
};

void for_each_case(const Statistic& exponent, const std::vector<double>& parameters,
                   const std::function<void(const Case&)>& check) {
  for (const double parameter : parameters) {
    for (std::size_t n = 1; n <= 7; ++n) {
      SCOPED_TRACE(testing::Message() << "n = " << n << ", parameter = " << parameter);
      check({n, parameter, Model(n, parameter, exponent)});
    }
  }
}

std::vector<double> thetas() { return {0, 1e-300, 1e-9, 1.0 / 3, 1, 2, 7.5, 1e12, 1e300}; }

TEST(TheoryAgainstEnumeration, RecordBiased) {
  namespace theory = record_biased;
  for_each_case(count_of(is_record), thetas(), [](const Case& c) {
    c.expect_law("records", count_of(is_record), theory::records, theory::records_law);
    c.expect_law("descents", count_of(is_descent), theory::descents, theory::descents_law);
    c.expect_law("inversions", inversions, theory::inversions, theory::inversions_law);
    c.expect_law("first", first, theory::first, theory::first_law);
    c.expect_grids(theory::expected_grid);
    c.expect_positions(theory::record_probability, theory::descent_probability);
    c.expect_code_means(theory::insertion_code(c.parameter));
  });
}

void expect_shape(const std::optional<LawShape>& actual, const DiscreteLaw& law) {
  const std::optional<LawShape> expected = shape_of(law);
  EXPECT_EQ(actual.has_value(), expected.has_value());
  if (!actual || !expected) return;
  EXPECT_NEAR(actual->skewness, expected->skewness, 1e-12);
  EXPECT_NEAR(actual->excess_kurtosis, expected->excess_kurtosis, 1e-12);
}

TEST(TheoryAgainstEnumeration, RecordBiasedShapes) {
  for_each_case(count_of(is_record), {0, 0.25, 1, 30}, [](const Case& c) {
    expect_shape(record_biased::records_shape(c.n, c.parameter), c.model.law(count_of(is_record)));
    expect_shape(record_biased::inversions_shape(c.n, c.parameter), c.model.law(inversions));
  });
}

TEST(TheoryAgainstEnumeration, Mallows) {
  const std::vector<double> qs = {1e-300, 1e-9, 0.5, 0.98, 1 - 1e-9, 1, 1 + 1e-15, 1.02, 3, 1e300};
  for_each_case(inversions, qs, [](const Case& c) {
    c.expect_law("records", count_of(is_record), mallows::records, mallows::records_law);
    c.expect_law("descents", count_of(is_descent), mallows::descents, mallows::descents_law);
    c.expect_law("inversions", inversions, mallows::inversions, mallows::inversions_law);
    c.expect_law("first", first, mallows::first, mallows::first_law);
    c.expect_grids(mallows::expected_grid);
    c.expect_positions(mallows::record_probability, mallows::descent_probability);
    c.expect_code_means(mallows::insertion_code(c.parameter));
  });
}

TEST(TheoryAgainstEnumeration, Ewens) {
  for_each_case(count_of(is_cycle_maximum), thetas(), [](const Case& c) {
    c.expect_law("cycles", count_of(is_cycle_maximum), ewens::cycles, ewens::cycles_law);
    c.expect_law("fixed points", count_of([](const auto& sigma, auto i) { return sigma[i] == i; }),
                 ewens::fixed_points, ewens::fixed_points_law);
    c.expect_law("exceedances", count_of([](const auto& sigma, auto i) { return sigma[i] > i; }),
                 ewens::exceedances, ewens::exceedances_law);
    c.expect_law("anti-exceedances",
                 count_of([](const auto& sigma, auto i) { return sigma[i] < i; }),
                 ewens::anti_exceedances, ewens::anti_exceedances_law);
    c.expect_law("smallest cycle maximum", smallest_cycle_maximum, ewens::smallest_cycle_maximum,
                 ewens::smallest_cycle_maximum_law);
    c.expect_law("first", first, ewens::first, ewens::first_law);
    c.expect_grids(ewens::expected_grid);
  });
}

TEST(TheoryAgainstEnumeration, EwensDescentsAndInversions) {
  for_each_case(count_of(is_cycle_maximum), thetas(), [](const Case& c) {
    const auto expect_moments = [&](const Moments& actual, const Statistic& statistic) {
      const Moments expected = moments_of(c.model.law(statistic));
      EXPECT_EQ(actual.variance.has_value(), c.n == 1 || c.n >= 5);
      EXPECT_TRUE(actual.variance ? is_close(actual, expected)
                                  : is_close(actual.mean, expected.mean));
    };
    expect_moments(ewens::descents(c.n, c.parameter), count_of(is_descent));
    expect_moments(ewens::inversions(c.n, c.parameter), inversions);
    for (std::size_t i = 1; i < c.n; ++i) {
      EXPECT_TRUE(is_close(ewens::descent_probability(c.n, c.parameter),
                           c.mean([i](const Permutation& sigma) { return is_descent(sigma, i); })));
    }
  });
}

}  // namespace
}  // namespace foata::enumeration
