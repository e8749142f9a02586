#pragma once

#include "host/models/model.hpp"

namespace foata {

std::vector<Model> packing_models();

}  // namespace foata
