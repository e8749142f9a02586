// What variance reduction gained, as people read it in a terminal.
#pragma once

#include "host/models/result.hpp"

namespace foata {

// Empty if all the means are plain ones.
std::string reduction_table(const std::vector<StatisticResult>& statistics);

// Such as "13.2", "0.5 (a loss)" or "infinite".
std::string format_gain(std::optional<double> gain);

}  // namespace foata
