// Finds where a statistic lies when theory does not say, so that its histogram can be placed.
#pragma once

#include "host/models/model.hpp"

namespace foata {

// Generous moments of the reported integer, from a few samples of a fixed seed: the same for every
// seed and range of the run itself. Empty if even a few samples would take long.
std::optional<Moments> pilot_moments(const Experiment& experiment, const std::string& statistic);

}  // namespace foata
