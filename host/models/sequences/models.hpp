// The models whose samples are sequences of named items.
#pragma once

#include "host/models/model.hpp"

namespace foata {

Model no_repeat_model();

}  // namespace foata
