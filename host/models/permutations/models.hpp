// The models whose samples are permutations.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model record_biased_model();
Model ewens_model();
Model mallows_model();
Model uniform_model();

}  // namespace foata
