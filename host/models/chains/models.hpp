// The models whose samples are trajectories.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model markov_model();
Model list_model();

}  // namespace foata
