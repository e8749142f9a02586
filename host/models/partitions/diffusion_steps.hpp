// The steps that take a diffusion to its --time.
#pragma once

#include "host/models/processes/process_experiment.hpp"

namespace foata {

// The model's own, then --steps, --observe and --path.
std::vector<ParameterInfo> diffusion_parameters(std::vector<ParameterInfo> own,
                                                const std::string& steps_help);

// Without --steps: the fewest from `least_steps` on that space the observations evenly. Throws
// BadInput if they are too many.
Schedule diffusion_schedule(const Parameters& parameters, double least_steps = 1);

}  // namespace foata
