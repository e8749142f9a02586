// The statistics of permutations that a user's program adds.
#pragma once

#include <span>
#include <stdexcept>

#include "foata/models/own/statistic.hpp"
#include "host/models/model.hpp"

namespace foata {

// What a user's statistic threw, where the sample is not known.
struct StatisticFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct OwnStatisticInfo {
  std::string name;
  std::string help;
  ValueRange range;
  void (*add_pass)(Plan& plan, uint32_t n, const Demand& demand);
  uint64_t (*measure)(std::span<const uint32_t> permutation);
};

std::vector<OwnStatisticInfo>& own_statistics();
// Null for any other name.
const OwnStatisticInfo* find_own_statistic(std::string_view name);

// foata_add_model() has this called before main.
template <class Statistic>
void add_statistic() {
  using Own = OwnStatistic<Statistic>;
  own_statistics().push_back(
      {Statistic::kName, Statistic::kHelp,
       Own::kIsReal ? ValueRange::of_reals(-kInfinity, kInfinity) : ValueRange{0, kUnfinished - 1},
       [](Plan& plan, uint32_t n, const Demand& demand) {
         plan.add(Own{{n}}, n, demand, {Statistic::kName});
       },
       [](std::span<const uint32_t> permutation) {
         try {
           return Own::report(permutation.data(), low(permutation.size()));
         } catch (const std::exception& error) {
           throw StatisticFailed(error.what());
         }
       }});
}

}  // namespace foata
