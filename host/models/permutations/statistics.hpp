// The statistics of a permutation: their names and their ranges.
#pragma once

#include "host/models/model.hpp"

namespace foata {

std::vector<StatisticInfo> permutation_statistics();

// Throws BadInput if the statistic is undefined at this length.
ValueRange permutation_range(std::string_view statistic, uint64_t n);

ParameterInfo predictor_bits_parameter();
uint32_t predictor_bits_of(const Parameters& parameters);

}  // namespace foata
