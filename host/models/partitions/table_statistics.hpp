// The statistics that the restaurant and the re-seating chain share.
#pragma once

#include "host/models/processes/observed_experiment.hpp"

namespace foata {

// Both are in the order of TableSummary::values.
std::vector<StatisticInfo> table_statistics();
std::vector<Measure> table_measures(uint64_t customers);

}  // namespace foata
