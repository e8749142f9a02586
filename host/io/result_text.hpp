// A result as people read it in a terminal.
#pragma once

#include <string>

#include "host/models/result.hpp"

namespace foata {

std::string to_text(const Result& result);

// The tables of at least one statistic.
std::string statistics_text(const std::vector<StatisticResult>& statistics);

// Such as "record-biased, n = 100, theta = 50".
std::string describe_setting(std::string_view model, const Parameters& parameters);

// A few lines on the samples, the seed, the hardware and the time.
std::string describe_sampling(const Sampling& sampling);

}  // namespace foata
