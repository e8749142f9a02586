// The models that block_models() lists.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model up_down_model();
Model three_masses_model();
Model birth_death_model();

}  // namespace foata
