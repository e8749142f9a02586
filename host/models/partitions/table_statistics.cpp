#include "host/models/partitions/table_statistics.hpp"

namespace foata {

std::vector<StatisticInfo> table_statistics() {
  return {{"tables", "The number of tables", true},
          {"largest", "The size of the largest table"},
          {"largest_share", "That size over n"},
          {"singletons", "The tables with one customer"},
          {"pair_share", "The share of the pairs of customers that sit together"},
          {"leftmost", "The size of the first table of the row"},
          {"rightmost", "The size of the last table of the row"},
          {"skew", "Over triples, +1 if two sit together left of the third, and -1 if right"}};
}

std::vector<Measure> table_measures(uint64_t customers) {
  const uint64_t pairs = customers * (customers - 1) / 2;
  const ValueRange size{1, customers};
  return {{"tables", "Mean number of tables", size},
          {"largest", "Mean size of the largest table", size},
          {"largest_share", "Mean largest share", {1, customers, static_cast<double>(customers)}},
          {"singletons", "Mean number of singletons", {0, customers}},
          {"pair_share",
           "Probability that two customers sit together",
           {0, pairs, static_cast<double>(max(pairs, uint64_t{1}))}},
          {"leftmost", "Mean size of the leftmost table", size},
          {"rightmost", "Mean size of the rightmost table", size},
          {"skew", "Mean skew", ValueRange::of_reals(-1, 1), 1}};
}

}  // namespace foata
