#pragma once

#include "host/models/model.hpp"

namespace foata {

std::vector<Model> tsp_models();

}  // namespace foata
