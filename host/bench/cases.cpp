// What `foata bench` times.
#include <algorithm>
#include <iomanip>
#include <sstream>

#include "host/bench/bench.hpp"
#include "host/models/model.hpp"

namespace foata {
namespace {

// The example's parameters, each of which has a value.
ParameterTexts example_parameters(const Model& model) {
  ParameterTexts parameters;
  std::istringstream words(model.example);
  for (std::string option, text; words >> option >> std::quoted(text, '\'');) {
    const auto info = std::ranges::find(model.parameters, option.substr(2), &ParameterInfo::name);
    if (info != model.parameters.end() && !info->selects_output) parameters[info->name] = text;
  }
  return parameters;
}

}  // namespace

std::vector<BenchCase> standard_cases() {
  const auto permutations = [](ParameterTexts parameters) {
    return Request{.model = "record-biased", .parameters = std::move(parameters)};
  };
  return {
      {"four statistics, n=100, theta=50", permutations({{"n", "100"}, {"theta", "50"}}), 100},
      {"four statistics, n=100, theta=0.5", permutations({{"n", "100"}, {"theta", "0.5"}}), 100},
      {"four statistics, n=1e5, theta=n/2", permutations({{"n", "1e5"}, {"theta", "n/2"}}), 1e5},
      {"with a 64x64 grid, n=1e5", permutations({{"n", "1e5"}, {"theta", "n/2"}, {"grid", "64"}}),
       1e5},
      {"whole permutations, n=100", permutations({{"n", "100"}, {"theta", "50"}}), 100, true},
      {"whole permutations, n=1e5", permutations({{"n", "1e5"}, {"theta", "n/2"}}), 1e5, true},
      {"Ewens permutations, n=100", {"ewens", {{"n", "100"}, {"theta", "50"}}}, 100, true},
      {"Mallows, four statistics, n=100", {"mallows", {{"n", "100"}, {"q", "0.96"}}}, 100},
      {"uniform, LIS, n=1e4", {"uniform", {{"n", "1e4"}}, {"lis"}}, 1e4},
      {"uniform no-repeat sequences of 6,12,12",
       {.model = "no-repeat", .parameters = {{"counts", "6,12,12"}}},
       30},
      {"Markov chain, 3 states", {"markov", {{"example", "mixing"}, {"steps", "1e3"}}}, 1e3},
      {"move-to-front, n=32",
       {"list", {{"rule", "move-to-front"}, {"n", "32"}, {"zipf", "1"}, {"steps", "1e3"}}},
       1e3},
      {"move-to-front, n=1000",
       {"list", {{"rule", "move-to-front"}, {"n", "1000"}, {"zipf", "1"}, {"steps", "1e4"}}},
       1e4},
  };
}

std::vector<BenchCase> all_cases() {
  std::vector<BenchCase> cases = standard_cases();
  // One statistic from each sampler that measures permutations.
  for (const char* statistic : {"peaks", "insertion_comparisons", "minmax_pairs_misses",
                                "timsort_merge_cost", "footrule", "cycles", "pattern_132", "lis"}) {
    cases.push_back({std::string(statistic) + ", n=1000",
                     {"record-biased", {{"n", "1000"}, {"theta", "n/2"}}, {statistic}},
                     1000});
  }
  for (const Model& model : all_models()) {
    Request request{model.name, example_parameters(model)};
    cases.push_back({model.name + ", default statistics", request});
    cases.push_back({model.name + ", whole samples", request, 1, true});
    request.statistics = {"all"};
    cases.push_back({model.name + ", all statistics", request});
  }
  return cases;
}

}  // namespace foata
