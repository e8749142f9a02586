// Finds where statistics lie when theory does not say, so that their histograms can be placed.
#pragma once

#include <map>

#include "host/models/model.hpp"

namespace foata {

using TypicalValues = std::map<std::string, std::optional<Moments>>;  // by statistic

// Generous moments of each statistic, from a few samples of a fixed seed: the same for every seed
// and range of the run itself, and for any `threads`. None where even a few samples would take
// long, or would take a noticeable time that is not small beside the `served` samples that the bins
// are for.
TypicalValues pilot_moments(const Experiment& experiment,
                            const std::vector<std::string>& statistics, uint64_t served,
                            uint32_t threads);

}  // namespace foata
