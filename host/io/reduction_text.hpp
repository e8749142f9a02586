// What variance reduction gained, as people read it in a terminal.
#pragma once

#include "host/models/result.hpp"

namespace foata {

// Empty if all the means are plain ones.
std::string reduction_table(const std::vector<StatisticResult>& statistics);

// Such as "13.2", "0.5 (a loss)" or "infinite".
std::string format_gain(std::optional<double> gain);

// A mean's 95% interval, such as "4.12 to 4.31".
std::string format_interval(std::optional<double> mean, std::optional<double> margin);

}  // namespace foata
