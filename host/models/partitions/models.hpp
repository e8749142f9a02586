// The models of partitions and trees, and of their limits.
#pragma once

#include "host/models/model.hpp"

namespace foata {

std::vector<Model> static_models();
std::vector<Model> block_models();
std::vector<Model> diffusion_models();
std::vector<Model> tree_models();

}  // namespace foata
