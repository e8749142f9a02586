// The models whose samples are permutations.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model record_biased_model();

}  // namespace foata
