// Exact laws, limits and grids, for the terminal.
#pragma once

#include "host/models/result.hpp"

namespace foata {

// The moments with a sketch of each law, then the limit laws.
std::string exact_tables(const std::vector<StatisticResult>& statistics);

// Every probability of every law, each table after a blank line.
std::string distribution_tables(const std::vector<StatisticResult>& statistics);

// After a blank line, the best grid there is and how far the others are from it; or nothing.
std::string describe_grids(const Result& result);

// A reported integer, in its statistic's units.
std::string format_reported(std::uint64_t value, const ValueRange& range);

// Of the heavy-tailed statistics: sampled, exact or both.
std::string quantile_tables(const std::vector<StatisticResult>& statistics);

}  // namespace foata
