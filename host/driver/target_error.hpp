// How many samples a target standard error takes.
#pragma once

#include <span>

#include "host/models/result.hpp"
#include "host/request/request.hpp"

namespace foata {

// From exact moments, before any sample; infinite if one is unknown. Throws BadInput if the target
// is out of reach and nothing else would end the run.
double samples_foreseen(const TargetError& target, std::span<const StatisticResult> statistics,
                        const Request& request);

// For every statistic to meet the target, given the samples so far.
//
// Stopping as soon as the sample variance happens to be small would make intervals too narrow. So
// the larger of the sample's and the exact variance counts; without an exact one, the sample's must
// itself be known to 10%. A constant sample, unless it is at the exact mean, is taken to hide three
// exceptions as large as the range allows.
double samples_needed(const TargetError& target, std::span<const StatisticResult> statistics,
                      std::span<const ValueRange> ranges);

}  // namespace foata
